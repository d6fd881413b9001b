// What feeds a member's timeline. A source is one program's or one member's episodes or posts.
import { sql, type Expression, type SelectQueryBuilder } from 'kysely';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import type { PageQuery } from '../platform/http/pagination.ts';
import { isPublic, OWNER } from '../programs/index.ts';
import { indexRange } from './index-range.ts';

type Query<Row> = SelectQueryBuilder<Tables, never, Row>;

export interface SourceKind {
  ids: Query<{ id: string }>;
  entries: (id: Expression<string>, page: PageQuery) => Query<{ id: string; at: number }>;
}

/** Whom and what the member follows, less all that is blocked or not public. */
function followedBy(db: Database, viewerId: string) {
  const follows = db.selectFrom('follows').where('follows.follower_id', '=', viewerId);
  const blocked = db.selectFrom('blocks').select('blocked_id').where('blocker_id', '=', viewerId);
  const owners = db.selectFrom('program_members').where('program_members.role', '=', OWNER);
  const shownPrograms = db
    .selectFrom('programs')
    .select('programs.id')
    .where(isPublic)
    .where('programs.id', 'not in', owners.select('program_id').where('user_id', 'in', blocked));

  const programs = shownPrograms.where('programs.id', 'in', follows.select('program_id'));
  const members = follows
    .innerJoin('users', 'users.id', 'follows.user_id')
    .select('users.id')
    .where('users.suspended', '=', 0)
    .where('users.id', 'not in', blocked);
  return {
    programs,
    members,
    writers: members.union(owners.select('user_id as id').where('program_id', 'in', programs)),
    isUnblocked: (column: string) =>
      sql<boolean>`coalesce(${sql.ref(column)}, '') not in ${blocked}`,
    // Not `exists`, which PostgreSQL would make into a join and lose the index's order.
    isShown: (column: string) =>
      sql<boolean>`${shownPrograms.whereRef('programs.id', '=', sql.ref(column))} is not null`,
  };
}

export function sourcesOf(db: Database, viewerId: string) {
  const { programs, members, writers, isUnblocked, isShown } = followedBy(db, viewerId);

  const episodes = db
    .selectFrom('episodes')
    .select(['id', 'sort_at as at'])
    .where('status', '=', sql.lit('published'));
  const episodesBy =
    (column: string, condition: Expression<boolean>): SourceKind['entries'] =>
    (id, page) =>
      indexRange(episodes.where(condition), [column, 'sort_at'], id, page);

  const posts = db.selectFrom('posts').select(['id', 'created_at as at']);
  const postsBy: SourceKind['entries'] = (id, page) =>
    indexRange(posts, ['author_id', 'created_at'], id, page);

  const kinds: SourceKind[] = [
    { ids: programs, entries: episodesBy('program_id', isUnblocked('episodes.author_id')) },
    { ids: members, entries: episodesBy('author_id', isShown('episodes.program_id')) },
    { ids: writers, entries: postsBy },
  ];

  /** Those of the broadcasts whose program or host is followed. */
  const followedShows = (ids: string[]) =>
    db
      .selectFrom('broadcasts')
      .select(['id', 'started_at as at'])
      // PostgreSQL refuses an empty list.
      .where('id', 'in', ['', ...ids])
      .where((eb) => eb('program_id', 'in', programs).or('host_id', 'in', members))
      .where(isUnblocked('broadcasts.host_id'))
      .where(isShown('broadcasts.program_id'));

  return { kinds, followedShows };
}
