import { sql, type Kysely } from 'kysely';
import { dialectOf } from '../dialect.ts';

/** FTS5 would merge megabytes in the middle of a commit. The indexing job does it in small steps. */
export async function up(db: Kysely<unknown>) {
  if (dialectOf(db) !== 'sqlite') return;
  await sql`insert into search_index (search_index, rank) values ('automerge', 0)`.execute(db);
}
