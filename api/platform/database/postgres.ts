import { PostgresDialect, type Dialect, type PostgresPoolClient } from 'kysely';
import pg from 'pg';
import type { Log } from '../log.ts';
import { SECOND_MS } from '../units.ts';
import { PostgresCompiler } from './compilers.ts';
import { databaseAway, databaseBusy, LOCK_WAIT_MS } from './outages.ts';
import { isOutdatedStatement, namingQueries } from './postgres-statements.ts';
import { watchPostgres } from './postgres-watch.ts';

/** A restore tells by it that a site is running, so even an idle process keeps one connection. */
export const APPLICATION_NAME = 'skywave';

/** A wait this long makes us ask whether the server is still there. */
const SUSPECT_AFTER_MS = 2 * SECOND_MS;

/** The defaults suit long reports on a spinning disk, and would sort a whole list for one page. */
const PLANNING = 'set random_page_cost = 1.1; set jit = off';

/**
 * The name is set here, as one in the address would win over the pool's. With the keep-alives, the
 * server frees the locks of a machine that has lost power.
 */
const SESSION = `set application_name = '${APPLICATION_NAME}'; set lock_timeout = ${LOCK_WAIT_MS};
  set tcp_keepalives_idle = 15; set tcp_keepalives_interval = 5; set tcp_keepalives_count = 3;
  ${PLANNING}`;

/** Serialization failure, deadlock, lock timeout, statement timeout, too many connections. */
const BUSY_CODES = /^(40001|40P01|55P03|57014|53300)$/;
/** A broken connection, a shutdown, and a standby that has not taken over yet. */
const AWAY_CODES = /^(08(?!P01)...|57P0.|25006)$/;

function explain(error: Error, isConnectionLost: boolean) {
  if (!(error instanceof pg.DatabaseError)) return isConnectionLost ? databaseAway(error) : error;
  if (BUSY_CODES.test(error.code ?? '') || isOutdatedStatement(error)) return databaseBusy(error);
  return AWAY_CODES.test(error.code ?? '') ? databaseAway(error) : error;
}

function openPool(connectionString: string) {
  // Times, sizes and counts all fit a double, and SQLite gives them as numbers too.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  return new pg.Pool({
    connectionString,
    types,
    min: 1,
    connectionTimeoutMillis: 10 * SECOND_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: 15 * SECOND_MS,
  });
}

export function postgresDialect(connectionString: string, log: Log): Dialect {
  const pool = openPool(connectionString);
  const connected = new Set<pg.PoolClient>();
  const watch = watchPostgres(connectionString, log, (fault) => {
    for (const client of connected) client.connection.stream.destroy(fault);
  });

  // Without listeners, a dropped connection would end the process. A busy one fails its query.
  pool.on('error', (error) => log.warn({ err: databaseAway(error) }, 'Lost a database connection'));
  pool.on('connect', (client) => {
    const forget = () => connected.delete(client);
    connected.add(client.on('error', forget).on('end', forget));
  });

  async function watched<Result>(answer: Promise<Result>, client?: pg.PoolClient) {
    const suspicion = setInterval(() => watch.check(), SUSPECT_AFTER_MS);
    try {
      return await answer;
    } catch (error) {
      const isConnectionLost = !client || !connected.has(client);
      if (isConnectionLost) watch.check();
      throw explain(error as Error, isConnectionLost);
    } finally {
      clearInterval(suspicion);
    }
  }

  function wrap(client: pg.PoolClient) {
    const query = namingQueries(client);
    // Kysely's type asks for cursors too, which it uses only if it is given their class.
    return {
      query: (sql: string, values: unknown[]) => watched(query(sql, values), client),
      release: (destroy?: boolean) => client.release(destroy),
    } as unknown as PostgresPoolClient;
  }

  // Kysely keeps its own state by client, so each keeps one wrapper.
  const wrappers = new WeakMap<pg.PoolClient, PostgresPoolClient>();
  async function connect() {
    watch.requirePresent();
    const client = await watched(pool.connect());
    const wrapper = wrappers.get(client) ?? wrap(client);
    if (!wrappers.has(client)) {
      await wrapper.query(SESSION, []).catch((error: unknown) => {
        client.release(true);
        throw error;
      });
      wrappers.set(client, wrapper);
    }
    return wrapper;
  }

  function end() {
    watch.close();
    return pool.end();
  }
  return Object.assign(new PostgresDialect({ pool: { connect, end, options: pool.options } }), {
    createQueryCompiler: () => new PostgresCompiler(),
  });
}
