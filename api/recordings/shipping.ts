// Sound is recorded on the live process's own disk. Where storage is a bucket, workers may be on
// other machines, so each finished recording travels to them through it.
import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { isCleanUpPaused } from '../platform/clean-up-pause.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { isDenial } from '../platform/outage.ts';
import { MINUTE_MS, SECOND_MS } from '../platform/units.ts';
import { isShipped, listFolders, listStretches, removeFolder, storageKey } from './folder.ts';
import { processRecording } from './processing.ts';

const LOOK_EVERY_MS = 2 * SECOND_MS;
/** This is the only copy, so it is never given up. */
const PAUSE_AFTER_DENIAL_MS = 5 * MINUTE_MS;
/** What is not sent by then stays on disk until the next start. */
const PATIENCE_AT_STOP_MS = 10 * SECOND_MS;

async function ship({ db, config, storage }: Platform, id: string, signal: AbortSignal) {
  for (const { path } of await listStretches(config, id))
    await storage.put(`${storageKey(id)}/${basename(path)}`, createReadStream(path, { signal }));
  await db.transaction().execute(async (trx) => {
    await trx.updateTable('recordings').set({ is_in_storage: 1 }).where('id', '=', id).execute();
    await enqueue(trx, processRecording, { id });
  });
}

async function shipFinished(platform: Platform, signal: AbortSignal) {
  const ids = await listFolders(platform.config);
  if (ids.length === 0) return;
  const finished = await platform.db
    .selectFrom('recordings')
    .select(['id', 'is_in_storage'])
    .where('id', 'in', ids)
    .where('state', '!=', 'recording')
    .execute();
  for (const { id, is_in_storage } of finished) {
    if (!is_in_storage) await ship(platform, id, signal);
    // A backup may hold the row from before it was sent.
    if (!(await isCleanUpPaused(platform.db))) await removeFolder(platform.config, id);
  }
}

/** Sends on what this machine has recorded, also before a crash. */
export function startShipping(platform: Platform) {
  if (!isShipped(platform.config)) return undefined;
  const stopping = new AbortController();
  let round: Promise<void> | undefined;
  let complainedAt = 0;
  let deniedAt = 0;

  const look = () =>
    (round ??= shipFinished(platform, stopping.signal)
      .catch((err: unknown) => {
        if (isDenial(err)) deniedAt = Date.now();
        if (Date.now() - complainedAt < MINUTE_MS) return;
        complainedAt = Date.now();
        platform.log.error({ err }, 'A recording cannot be put in storage yet');
      })
      .finally(() => (round = undefined)));
  const timer = setInterval(() => {
    if (Date.now() - deniedAt >= PAUSE_AFTER_DENIAL_MS) void look();
  }, LOOK_EVERY_MS).unref();

  return {
    async stop() {
      clearInterval(timer);
      const deadline = setTimeout(() => stopping.abort(), PATIENCE_AT_STOP_MS);
      await round;
      await look();
      clearTimeout(deadline);
    },
  };
}
