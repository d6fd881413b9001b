import { expressionBuilder, sql, type Expression, type Selectable, type SqlBool } from 'kysely';
import { usersById, type User } from '../../accounts/index.ts';
import { requireEpisode } from '../../episodes/index.ts';
import type { Database } from '../../platform/database/index.ts';
import type { Tables } from '../../platform/database/schema.ts';
import { mapPage, paginate, type Page, type PageQuery } from '../../platform/http/pagination.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { isoTime } from '../../platform/units.ts';
import { permissionsOf } from '../../programs/index.ts';
import type { Comment, Thread } from '../schemas.ts';

export const MAX_REPLIES = 500;
export const MAX_TIMED = 200;
const REPLIES_IN_LISTS = 3;

type Row = Selectable<Tables['comments']>;

const eb = expressionBuilder<Tables>();

/** In place of `exists`, which PostgreSQL may answer by hashing every member of the site. */
const findsOne = (query: Expression<unknown>) => sql<SqlBool>`(${query} is not null)`;

/** Whether the author in that column is neither suspended nor blocked by `blocker`. */
const isShown = (blocker: Viewer | null, author: 'comments.author_id' | 'reply.author_id') =>
  findsOne(
    eb
      .selectFrom('users')
      .leftJoin('blocks', (join) =>
        join.onRef('blocked_id', '=', 'users.id').on('blocker_id', '=', blocker?.id ?? ''),
      )
      .select('users.id')
      .where('users.id', '=', sql.ref<string>(author))
      .where('users.suspended', '=', 0)
      .where('blocks.id', 'is', null),
  );

export function presentComment(row: Row, author: User | undefined, mayDelete: boolean): Comment {
  return {
    id: row.id,
    episode_id: row.episode_id,
    parent_id: row.parent_id,
    author: author ?? null,
    body: author ? row.body : '',
    at_seconds: author ? row.at_seconds : null,
    permissions: { delete: author !== undefined && mayDelete },
    created_at: isoTime(row.created_at),
  };
}

async function repliesTo(db: Database, blocker: Viewer | null, ids: string[], limit: number) {
  if (ids.length === 0) return [];
  const ranked = db
    .selectFrom('comments')
    .selectAll()
    .select(({ fn }) => [
      fn
        .countAll<number>()
        .over((over) => over.partitionBy('parent_id'))
        .as('total'),
      fn
        .agg<number>('row_number')
        .over((over) => over.partitionBy('parent_id').orderBy('created_at').orderBy('id'))
        .as('place'),
    ])
    .where('parent_id', 'in', ids)
    .where(isShown(blocker, 'comments.author_id'));
  const replies = db.selectFrom(ranked.as('ranked')).selectAll();
  return replies.where('place', '<=', limit).orderBy('place').execute();
}

/** Threads with their first replies, or the one `thread` with all of them. */
export async function listThreads(
  db: Database,
  viewer: Viewer | null,
  episodeId: string,
  query: PageQuery & { thread?: string },
): Promise<Page<Thread>> {
  const { team_role } = await requireEpisode(db, viewer, episodeId);
  const isModerator = permissionsOf(viewer, team_role).publish;
  // Everyone else still reads a blocked member's comments, so those who can delete them must too.
  const blocker = isModerator ? null : viewer;
  const all = db
    .selectFrom('comments')
    .selectAll()
    .select(isShown(blocker, 'comments.author_id').as('is_shown'))
    .where('episode_id', '=', episodeId)
    .where('parent_id', 'is', null)
    .where((thread) =>
      thread.or([
        isShown(blocker, 'comments.author_id'),
        findsOne(
          thread
            .selectFrom('comments as reply')
            .select('reply.id')
            .whereRef('reply.parent_id', '=', 'comments.id')
            .where(isShown(blocker, 'reply.author_id'))
            .limit(1),
        ),
      ]),
    );
  const chosen = query.thread ? all.where('id', '=', query.thread) : all;
  const page = await paginate(chosen, 'comments.created_at', query, (row) =>
    row.is_shown ? row : { ...row, author_id: null },
  );
  const ids = page.data.map(({ id }) => id);
  const replies = await repliesTo(db, blocker, ids, query.thread ? MAX_REPLIES : REPLIES_IN_LISTS);
  const authors = await usersById(
    db,
    [...page.data, ...replies].map(({ author_id }) => author_id),
  );

  const present = (row: Row) =>
    presentComment(
      row,
      authors.get(row.author_id ?? ''),
      isModerator || row.author_id === viewer?.id,
    );
  const byThread = Map.groupBy(replies, ({ parent_id }) => parent_id);
  return mapPage(page, (row) => {
    const own = byThread.get(row.id) ?? [];
    return { ...present(row), reply_count: own[0]?.total ?? 0, replies: own.map(present) };
  });
}

export async function listTimed(db: Database, viewer: Viewer | null, episodeId: string) {
  const { team_role } = await requireEpisode(db, viewer, episodeId);
  const isModerator = permissionsOf(viewer, team_role).publish;
  const newest = await db
    .selectFrom('comments')
    .selectAll()
    .where('episode_id', '=', episodeId)
    .where('at_seconds', 'is not', null)
    .where(isShown(viewer, 'comments.author_id'))
    .orderBy('created_at', 'desc')
    .limit(MAX_TIMED)
    .execute();
  const authors = await usersById(
    db,
    newest.map(({ author_id }) => author_id),
  );
  return newest
    .sort((a, b) => (a.at_seconds ?? 0) - (b.at_seconds ?? 0) || a.created_at - b.created_at)
    .map((row) =>
      presentComment(
        row,
        authors.get(row.author_id ?? ''),
        isModerator || row.author_id === viewer?.id,
      ),
    );
}
