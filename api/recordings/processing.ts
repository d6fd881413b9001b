import type { Selectable } from 'kysely';
import { removeAsset } from '../media/index.ts';
import { isCleanUpPaused } from '../platform/clean-up-pause.ts';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue, type Job } from '../platform/jobs/job.ts';
import { isDiskFull } from '../platform/outage.ts';
import { DAY_MS, MINUTE_MS } from '../platform/units.ts';
import { changeContent } from '../site/index.ts';
import { collect, listShipped } from './collecting.ts';
import { assetId, convert, roomToConvert } from './conversion.ts';
import { addEpisodes } from './episodes.ts';
import { isShipped, listStretches, removeFolder, storageKey } from './folder.ts';

type Recording = Selectable<Tables['recordings']>;
export type Ending = NonNullable<Recording['ending']>;

const findRecording = (db: Database, id: string) =>
  db.selectFrom('recordings').selectAll().where('id', '=', id).executeTakeFirst();

/** Gives the row, unless the recording is an episode already. */
const moveTo = (db: Database, id: string, state: Recording['state']) =>
  db
    .updateTable('recordings')
    .set({ state })
    .where('id', '=', id)
    .where('state', '!=', 'stored')
    .returningAll()
    .executeTakeFirst();

const postpone = (db: Database, id: string, state: 'waiting' | 'failed', delayMs: number) =>
  db.transaction().execute(async (trx) => {
    await moveTo(trx, id, state);
    await enqueue(trx, processRecording, { id }, Date.now() + delayMs);
  });

const stretchesOf = (platform: Platform, { id, is_in_storage }: Recording) =>
  is_in_storage ? listShipped(platform, id) : listStretches(platform.config, id);

async function makeEpisodes(platform: Platform, recording: Recording, signal: AbortSignal) {
  const { db, config, scratch } = platform;
  const { id, is_in_storage } = recording;
  const found = await stretchesOf(platform, recording);
  const copyBytes = is_in_storage * found.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
  // The room comes back at the end, so a recording that stopped at the reserve may borrow from it.
  await scratch.requireRoom(copyBytes + roomToConvert(found) - config.diskReserveBytes / 2);
  await moveTo(db, id, 'processing');
  await using copies = new AsyncDisposableStack();
  const stretches = is_in_storage ? await collect(platform, found, copies, signal) : found;
  const conversion = await convert(platform, id, stretches, signal);
  await changeContent(db, async (trx) => {
    const current = await findRecording(trx, id);
    if (!current?.program_id || !(await moveTo(trx, id, 'stored'))) return;
    await addEpisodes(trx, { ...current, program_id: current.program_id }, conversion);
  });
}

async function cleanUp(platform: Platform, id: string) {
  const { db, config } = platform;
  // A backup may hold the row from before it became an episode, and then needs the files.
  if (await isCleanUpPaused(db))
    return enqueue(db, processRecording, { id }, Date.now() + MINUTE_MS);
  const recording = await findRecording(db, id);
  // Its program was deleted first, so whatever reached storage has no row to be swept by.
  if (recording && recording.state !== 'stored') {
    const stretches = await stretchesOf(platform, recording);
    for (const index of stretches.keys()) await removeAsset(platform, assetId(id, index));
  }
  if (recording?.is_in_storage) await platform.storage.remove(storageKey(id));
  await removeFolder(config, id);
  await db.deleteFrom('recordings').where('id', '=', id).execute();
}

/** Makes episodes of a recording. Its files stay until that has worked, however long it takes. */
export const processRecording: Job<{ id: string }> = {
  kind: 'recordings.process',

  async run(platform, { id }, signal) {
    const recording = await findRecording(platform.db, id);
    // Its files are on the machine that recorded it, which queues this again once it has sent them.
    if (isShipped(platform.config) && !recording?.is_in_storage) return;
    try {
      if (recording?.program_id && recording.state !== 'stored')
        await makeEpisodes(platform, recording, signal);
    } catch (error) {
      if (!isDiskFull(error)) throw error;
      return postpone(platform.db, id, 'waiting', MINUTE_MS);
    }
    await cleanUp(platform, id);
  },

  giveUp: ({ db }, { id }) => postpone(db, id, 'failed', DAY_MS),
};

/** Ends the writing of a recording and queues the rest. Only the first call counts. */
export const handOver = (db: Database, id: string, ending: Ending) =>
  db.transaction().execute(async (trx) => {
    const { numUpdatedRows } = await trx
      .updateTable('recordings')
      .set({ state: 'processing', ending })
      .where((eb) => eb.and({ id, state: 'recording' }))
      .executeTakeFirstOrThrow();
    if (numUpdatedRows > 0) await enqueue(trx, processRecording, { id });
  });
