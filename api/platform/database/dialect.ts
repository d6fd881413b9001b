import { PostgresIntrospector, sql, type Kysely } from 'kysely';

/** For full-text search and the catalogue, which the two databases cannot be asked alike. */
export const dialectOf = <Tables>(db: Kysely<Tables>) =>
  db.introspection instanceof PostgresIntrospector ? 'postgres' : 'sqlite';

/** Whether a write failed because a row that it refers to is not there. */
export const isForeignKeyFault = (error: unknown) =>
  error instanceof Error &&
  'code' in error &&
  (error.code === 'SQLITE_CONSTRAINT_FOREIGNKEY' || error.code === '23503');

export async function hasTable<Tables>(db: Kysely<Tables>, name: string) {
  const query =
    dialectOf(db) === 'postgres'
      ? sql`select 1 from pg_tables where schemaname = current_schema() and tablename = ${name}`
      : sql`select 1 from sqlite_schema where type = 'table' and name = ${name}`;
  return (await query.execute(db)).rows.length > 0;
}
