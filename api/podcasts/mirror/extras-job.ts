import { setImmediate } from 'node:timers/promises';
import type { Database } from '../../platform/database/index.ts';
import type { Job } from '../../platform/jobs/job.ts';
import { isOutage } from '../../platform/outage.ts';
import { HOUR_MS } from '../../platform/units.ts';
import { copyExtras } from './extras.ts';

/** A picture takes a megabyte, so a mirror's older episodes show the program's cover. */
const EPISODES_WITH_ART = 50;
/** Transcripts in particular are often announced before they exist. */
const RETRY_DELAYS_MS = [1, 6, 24, 72].map((hours) => hours * HOUR_MS);

const nextDue = (db: Database) =>
  db
    .selectFrom('podcast_items')
    .select(['episode_id', 'podcast_id', 'fingerprint', 'extras_failures'])
    .where('extras_due_at', '<=', Date.now())
    .orderBy('extras_due_at')
    .limit(1)
    .executeTakeFirst();

async function isRecent(db: Database, podcastId: string, episodeId: string) {
  const newest = await db
    .selectFrom('episodes')
    .select('id')
    .where((eb) => eb.and({ program_id: podcastId, status: 'published' }))
    .orderBy('sort_at', 'desc')
    .orderBy('id', 'desc')
    .limit(EPISODES_WITH_ART)
    .execute();
  return newest.some(({ id }) => id === episodeId);
}

export const copyDueExtras: Job<null> = {
  kind: 'podcasts.copy-extras',
  everyMs: HOUR_MS,
  async run(platform, _, signal) {
    const { db, log } = platform;
    for (let item = await nextDue(db); item; item = await nextDue(db)) {
      const { episode_id, podcast_id, fingerprint, extras_failures } = item;
      const wanted = { art: await isRecent(db, podcast_id, episode_id), chapterPictures: false };
      // No one episode may hold up those behind it.
      const faults = await copyExtras(platform, episode_id, wanted, signal).catch(
        (err: unknown) => {
          signal.throwIfAborted();
          if (isOutage(err)) throw err;
          log.error({ err, episode_id }, "An episode's extras could not be copied");
          return [String(err)];
        },
      );
      const delayMs = faults.length > 0 ? RETRY_DELAYS_MS[extras_failures] : undefined;
      await db
        .updateTable('podcast_items')
        .set({
          extras_due_at: delayMs ? Date.now() + delayMs : null,
          extras_failures: extras_failures + Math.min(faults.length, 1),
        })
        .where((eb) => eb.and({ episode_id, fingerprint }))
        .execute();
      // SQLite answers at once, so a run of items with nothing to fetch would never yield.
      await setImmediate(undefined, { signal });
    }
  },
};
