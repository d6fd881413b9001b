import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { Log } from '../log.ts';
import { SECOND_MS } from '../units.ts';
import { databaseAway } from './outages.ts';

const ANSWER_WITHIN_MS = 5 * SECOND_MS;
const ASK_AGAIN_MS = SECOND_MS / 2;
const CANNOT_CONNECT_NOW = '57P03';

/** Undefined if the server answers, even with a refusal such as "too many connections". */
async function findFault(connectionString: string) {
  const client = new pg.Client({
    connectionString,
    connectionTimeoutMillis: ANSWER_WITHIN_MS,
    query_timeout: ANSWER_WITHIN_MS,
  });
  client.on('error', () => undefined);
  try {
    await client.connect();
    // A pooler lets us in by itself.
    await client.query('select 1');
    return undefined;
  } catch (error) {
    const isAnswer = error instanceof pg.DatabaseError && error.code !== CANNOT_CONNECT_NOW;
    return isAnswer ? undefined : (error as Error);
  } finally {
    void client.end();
  }
}

/**
 * Tells a server that is away from a statement that is only slow, by trying a new connection. A time
 * limit could not, and would cut off migrations and backups.
 */
export function watchPostgres(connectionString: string, log: Log, onAway: (fault: Error) => void) {
  let fault: Error | undefined;
  let isChecking = false;
  let isClosed = false;

  async function checkUntilItAnswers() {
    fault = await findFault(connectionString);
    if (!fault) return;
    onAway(fault);
    while (fault) {
      await sleep(ASK_AGAIN_MS, undefined, { ref: false });
      if (isClosed) return;
      log.error({ err: databaseAway(fault) }, 'The database is away');
      fault = await findFault(connectionString);
    }
    log.info('The database is back');
  }

  return {
    /** Spares a caller the wait for a server that is known to be away. */
    requirePresent() {
      if (fault) throw databaseAway(fault);
    },
    check() {
      if (isChecking || isClosed) return;
      isChecking = true;
      void checkUntilItAnswers().finally(() => (isChecking = false));
    },
    close: () => void (isClosed = true),
  };
}
