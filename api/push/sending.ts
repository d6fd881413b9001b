import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import type { Database } from '../platform/database/index.ts';
import type { Platform } from '../platform/index.ts';
import type { Job } from '../platform/jobs/job.ts';
import { MINUTE_MS, SECOND_MS } from '../platform/units.ts';
import { attempt } from './attempt.ts';
import { messagesFor } from './messages.ts';

const BATCH = 100;
const REQUESTS_PER_SERVICE = 20;
const MAX_SERVICES = 50;
/** Longer than a batch takes when nothing is answered. */
const LEASE_MS = 2 * MINUTE_MS;
const LOOK_MS = 250;

const due = (db: Database) => db.selectFrom('push_deliveries').where('due_at', '<=', Date.now());

/** Moves them into the future: no other process takes them, and if we die they fall due again. */
async function lease(db: Database, service: string) {
  const next = due(db).select('id').where('service', '=', service).orderBy('due_at').limit(BATCH);
  const rows = await db
    .updateTable('push_deliveries')
    .set((eb) => ({ due_at: Date.now() + LEASE_MS, attempts: eb('attempts', '+', 1) }))
    .where('id', 'in', next)
    .where('due_at', '<=', Date.now())
    .returning('id')
    .execute();
  return rows.map(({ id }) => id);
}

async function sendBatch(platform: Platform, service: string, signal: AbortSignal) {
  const { db } = platform;
  const ids = await lease(db, service);
  if (ids.length === 0) return;
  const settled = new Set(ids);
  await pMap(
    await messagesFor(platform, ids),
    async (outgoing) => {
      const due_at = await attempt(platform, outgoing, signal);
      if (!due_at) return;
      settled.delete(outgoing.id);
      await db
        .updateTable('push_deliveries')
        .set({ due_at })
        .where('id', '=', outgoing.id)
        .execute();
    },
    { concurrency: REQUESTS_PER_SERVICE },
  );
  if (settled.size === 0) return;
  await db
    .deleteFrom('push_deliveries')
    .where('id', 'in', [...settled])
    .execute();
}

/** Each service has a batch of its own under way, so a slow one holds up only its own devices. */
export const sendPushes: Job<null> = {
  kind: 'push.send',
  // News queues it at once. This picks up the retries.
  everyMs: 30 * SECOND_MS,
  async run(platform, _, signal) {
    const batches = new Map<string, Promise<void>>();
    const complain = (err: unknown) => platform.log.error({ err }, 'Push messages were not sent');
    try {
      while (!signal.aborted) {
        const wasIdle = batches.size === 0;
        const waiting = await due(platform.db).select('service').distinct().execute();
        if (wasIdle && waiting.length === 0) return;
        for (const { service } of waiting) {
          if (batches.has(service) || batches.size >= MAX_SERVICES) continue;
          const batch = sendBatch(platform, service, signal).catch(async (error: unknown) => {
            complain(error);
            await sleep(LOOK_MS);
          });
          batches.set(
            service,
            batch.finally(() => batches.delete(service)),
          );
        }
        if (batches.size > 0) await Promise.race([...batches.values(), sleep(LOOK_MS)]);
      }
    } finally {
      await Promise.all(batches.values());
    }
  },
};
