import { sql } from 'kysely';
import type { Database } from '../platform/database/index.ts';
import type { Viewer } from '../platform/http/route.ts';
import { isoTime } from '../platform/units.ts';
import { ownProgramIds } from './own.ts';
import type { Overview } from './schemas.ts';

const SHOWN = 5;

export async function recentComments(db: Database, viewer: Viewer): Promise<Overview['comments']> {
  const newestFirst = db
    .selectFrom('comments')
    .innerJoin('users as author', 'author.id', 'comments.author_id')
    .where('author.id', '!=', viewer.id)
    .where('author.suspended', '=', 0)
    .orderBy('comments.created_at', 'desc');

  // Nothing older than any one program's fifth can be among the five, so it need not be read.
  const fifth = newestFirst
    .select('comments.created_at')
    .where('comments.program_id', '=', sql.ref<string>('seat.program_id'))
    .limit(1)
    .offset(sql.lit(SHOWN - 1));
  const since = ownProgramIds(db, viewer)
    .clearSelect()
    .select(sql<number>`coalesce(max(${fifth}), 0)`.as('since'));

  const rows = await newestFirst
    .innerJoin('episodes', 'episodes.id', 'comments.episode_id')
    .selectAll('comments')
    .select(['episodes.title', 'author.name'])
    .where('comments.program_id', 'in', ownProgramIds(db, viewer))
    .where('comments.created_at', '>=', (await since.executeTakeFirstOrThrow()).since)
    .limit(SHOWN)
    .execute();
  return rows.map((row) => ({
    id: row.id,
    thread_id: row.parent_id ?? row.id,
    episode: { id: row.episode_id, title: row.title },
    author_name: row.name,
    body: row.body,
    created_at: isoTime(row.created_at),
  }));
}
