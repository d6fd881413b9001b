import { setTimeout as sleep } from 'node:timers/promises';
import type { CompiledQuery, DatabaseConnection } from 'kysely';
import { codeOf } from '../cause.ts';
import { databaseBusy, LOCK_WAIT_MS } from './outages.ts';

/** SQLite's own waiting stops the whole process, live audio included, so it gets only this long. */
export const BLOCKING_WAIT_MS = 20;

/** Waits for another process's write lock, and lets the event loop run meanwhile. */
export function patient(connection: DatabaseConnection): DatabaseConnection {
  // Statements queue for this one connection, so they share one wait and do not each begin anew.
  let lock = { firstMetAt: 0, lastMetAt: 0 };

  return {
    streamQuery: connection.streamQuery.bind(connection),
    async executeQuery<Row>(query: CompiledQuery) {
      for (;;) {
        try {
          const result = await connection.executeQuery<Row>(query);
          if (query.query.kind !== 'SelectQueryNode') lock.lastMetAt = 0;
          return result;
        } catch (error) {
          if (!codeOf(error).startsWith('SQLITE_BUSY')) throw error;
          const now = performance.now();
          const isSameLock = lock.lastMetAt > 0 && now - lock.lastMetAt < LOCK_WAIT_MS;
          lock = { firstMetAt: isSameLock ? lock.firstMetAt : now, lastMetAt: now };
          if (now - lock.firstMetAt >= LOCK_WAIT_MS) throw databaseBusy(error as Error);
        }
        await sleep(BLOCKING_WAIT_MS);
      }
    },
  };
}
