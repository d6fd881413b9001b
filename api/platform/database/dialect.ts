import { PostgresIntrospector, type Kysely } from 'kysely';

/** For full-text search, which is all that the two databases cannot be asked alike. */
export const dialectOf = <Tables>(db: Kysely<Tables>) =>
  db.introspection instanceof PostgresIntrospector ? 'postgres' : 'sqlite';
