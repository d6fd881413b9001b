import { PostgresIntrospector, type Kysely } from 'kysely';

/** For full-text search, which is all that the two databases cannot be asked alike. */
export const dialectOf = <Tables>(db: Kysely<Tables>) =>
  db.introspection instanceof PostgresIntrospector ? 'postgres' : 'sqlite';

/** Whether a write failed because a row that it refers to is not there. */
export const isForeignKeyFault = (error: unknown) =>
  error instanceof Error &&
  'code' in error &&
  (error.code === 'SQLITE_CONSTRAINT_FOREIGNKEY' || error.code === '23503');
