import { setTimeout as sleep } from 'node:timers/promises';
import { notFound, Problem } from '../platform/http/problem.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { SECOND_MS } from '../platform/units.ts';

const LEASE_MS = 10 * SECOND_MS;
const PATIENCE_MS = 120 * SECOND_MS;

/**
 * Lets one request at a time, in any process, work on an upload. After a network drop the old
 * request may hang on, so a newcomer asks for the lock and the holder's `onWanted` gives way.
 */
export async function lockUpload(
  { db, log }: Platform,
  id: string,
  { signal, onWanted }: { signal?: AbortSignal; onWanted?: () => unknown } = {},
): Promise<AsyncDisposable> {
  const holder = newId();
  const upload = db.updateTable('uploads').where('id', '=', id);
  const held = upload.where('lock_holder', '=', holder);
  const lease = () => ({ lock_until: Date.now() + LEASE_MS });
  const take = () =>
    upload
      .set({ ...lease(), lock_holder: holder, lock_wanted: 0 })
      .where('lock_until', '<', Date.now())
      .returning('id')
      .executeTakeFirst();

  const deadline = Date.now() + PATIENCE_MS;
  while (!(await take())) {
    const asked = await upload.set({ lock_wanted: 1 }).returning('id').executeTakeFirst();
    if (!asked) throw notFound('upload');
    if (signal?.aborted || Date.now() > deadline) {
      throw new Problem(423, 'Another request is working on this upload. Try again in a moment.');
    }
    await sleep(200);
  }

  async function renew() {
    const state = await held.set(lease()).returning('lock_wanted').executeTakeFirst();
    if (!state || state.lock_wanted) await onWanted?.();
  }
  const heartbeat = setInterval(() => {
    renew().catch((err: unknown) => log.warn({ err }, 'An upload lock could not be renewed'));
  }, SECOND_MS);

  return {
    async [Symbol.asyncDispose]() {
      clearInterval(heartbeat);
      await held.set({ lock_holder: null, lock_until: 0 }).execute();
    },
  };
}

export async function whileLocked<Result>(
  platform: Platform,
  id: string,
  work: () => Promise<Result>,
) {
  const lock = await lockUpload(platform, id);
  return work().finally(() => lock[Symbol.asyncDispose]());
}
