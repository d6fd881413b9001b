import { PostgresDialect, type Dialect } from 'kysely';
import pg from 'pg';
import type { Log } from '../log.ts';

/** A restore tells by it that a site is running, so even an idle process keeps one connection. */
export const APPLICATION_NAME = 'skywave';

export function postgresDialect(connectionString: string, log: Log): Dialect {
  // Times, sizes and counts all fit a double, and SQLite gives them as numbers too.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);

  const pool = new pg.Pool({
    connectionString,
    types,
    application_name: APPLICATION_NAME,
    min: 1,
    connectionTimeoutMillis: 10_000,
  });
  // Without listeners, a dropped connection would end the process. A busy one fails its query.
  pool.on('error', (error) => log.warn(`Lost a database connection: ${error.message}`));
  pool.on('connect', (client) => client.on('error', () => undefined));
  return new PostgresDialect({ pool });
}
