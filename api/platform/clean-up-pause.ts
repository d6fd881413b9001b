import type { Database } from './database/index.ts';
import { newId } from './ids.ts';
import { awaitDeletions } from './trash.ts';
import { MINUTE_MS } from './units.ts';

const LEASE_MS = 10 * MINUTE_MS;

/** Until it is disposed of, no process deletes a stored file, so a copy can take its time. */
export async function pauseCleanUp(db: Database): Promise<AsyncDisposable> {
  const id = newId();
  const lease = () => ({ held_until: Date.now() + LEASE_MS });
  await db
    .insertInto('clean_up_pauses')
    .values({ id, ...lease() })
    .execute();
  await awaitDeletions(db);
  const renewal = db.updateTable('clean_up_pauses').where('id', '=', id);
  // The lease outlasts many failed renewals.
  const heartbeat = setInterval(() => {
    renewal
      .set(lease())
      .execute()
      .catch(() => undefined);
  }, MINUTE_MS).unref();

  return {
    async [Symbol.asyncDispose]() {
      clearInterval(heartbeat);
      await db.deleteFrom('clean_up_pauses').where('id', '=', id).execute();
    },
  };
}

export async function isCleanUpPaused(db: Database) {
  const pauses = db.selectFrom('clean_up_pauses').select('id');
  return Boolean(await pauses.where('held_until', '>', Date.now()).executeTakeFirst());
}
