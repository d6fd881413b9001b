import { sql, type Kysely } from 'kysely';

export async function up(db: Kysely<unknown>) {
  await sql`alter table programs add column deleted_at bigint`.execute(db);
}
