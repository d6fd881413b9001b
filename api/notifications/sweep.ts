import type { Database } from '../platform/database/index.ts';
import type { Job } from '../platform/jobs/job.ts';
import { DAY_MS, HOUR_MS } from '../platform/units.ts';
import { BATCH, inBatches } from './batches.ts';

const KEEP_MS = 90 * DAY_MS;

/** The notice of a like, follow or episode stays, since it is what keeps that from being news again. */
const expired = (db: Database, before: number) => ({
  notifications: db
    .selectFrom('notifications')
    .select('id')
    .where('created_at', '<', before)
    .limit(BATCH),
  notices: db
    .selectFrom('notices')
    .select('id')
    .where('created_at', '<', before)
    .where((eb) =>
      eb.or([
        eb('kind', 'in', ['live', 'comment', 'reply', 'decision', 'host', 'report']),
        eb('kind', 'in', ['follower', 'like']).and('actor_id', 'is', null),
      ]),
    )
    .limit(BATCH),
});

export const sweepNotifications: Job<null> = {
  kind: 'notifications.sweep',
  everyMs: 6 * HOUR_MS,
  async run({ db }, _, signal) {
    const ids = expired(db, Date.now() - KEEP_MS);
    for (const table of ['notifications', 'notices'] as const) {
      const batch = db.deleteFrom(table).where('id', 'in', ids[table]);
      await inBatches(signal, async () => (await batch.executeTakeFirst()).numDeletedRows > 0);
    }
  },
};
