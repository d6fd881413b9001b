import { sql } from 'kysely';
import { listEpisodeFiles, readBestFile, type Reading } from '../../episodes/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { giveWay } from '../../platform/give-way.ts';
import type { Platform } from '../../platform/index.ts';
import type { Job } from '../../platform/jobs/job.ts';
import { isOutage } from '../../platform/outage.ts';
import { SECOND_MS } from '../../platform/units.ts';
import { engineOf } from '../engines.ts';
import { spokenTokensOf } from '../tokens.ts';
import { freePlace, PER_TRANSCRIPT } from './places.ts';
import { removeStale } from './removal.ts';

/** Passages to a transaction, between which pages and live audio get their turn. */
const BATCH_SIZE = 25;
/** A whole paragraph, unless its file has no punctuation to end one. */
const PASSAGE = /.{1,1500}[^\s。、，]{0,200}/gsu;

function* passagesOf({ cues, timings }: Reading) {
  for (const [paragraph, { speaker, text }] of cues.entries()) {
    for (const { 0: part, index } of text.matchAll(PASSAGE)) {
      const own = timings[paragraph]?.map(([offset, seconds]) => [offset - index, seconds]);
      yield { paragraph, speaker, text: part, timings: JSON.stringify(own ?? []) };
    }
  }
}

async function addPassages(db: Database, place: number, reading: Reading, signal: AbortSignal) {
  const passages = passagesOf(reading)
    .take(PER_TRANSCRIPT)
    .map((passage, number) => ({ ...passage, place: place + number }))
    .toArray();
  for (let from = 0; from < passages.length; from += BATCH_SIZE) {
    signal.throwIfAborted();
    const batch = passages.slice(from, from + BATCH_SIZE);
    const rows = batch.map((passage) => ({
      rowid: BigInt(passage.place),
      tokens: engineOf(db).store(spokenTokensOf(passage.text)),
    }));
    await db.transaction().execute(async (trx) => {
      await trx.insertInto('spoken_passages').values(batch).execute();
      await trx.insertInto('spoken_index').values(rows).execute();
    });
    await giveWay();
  }
}

/** Indexes the file that the transcript page shows. An interrupted run starts afresh. */
async function indexEpisode({ db, storage, log }: Platform, episode: Waiting, signal: AbortSignal) {
  const files = await listEpisodeFiles(db, { episodeId: episode.id }, 'transcript');
  const best = await readBestFile(storage, files, episode.language).catch((error: unknown) => {
    // The store is away, so the job must try again.
    if (isOutage(error)) throw error;
    // One lost file must not hold up all that wait behind it.
    log.error({ err: error, episodeId: episode.id }, 'A transcript could not be indexed');
  });
  const place = await db.transaction().execute(async (trx) => {
    const earlier = trx.updateTable('spoken_transcripts').where('episode_id', '=', episode.id);
    await earlier.set({ file_id: null }).execute();
    if (!best) return undefined;
    // Null if the file was replaced while it was being read.
    const fileId = trx.selectFrom('episode_files').select('id').where('id', '=', best.file.id);
    const free = await freePlace(trx, episode.sort_at);
    await trx
      .insertInto('spoken_transcripts')
      .values({ place: free, episode_id: episode.id, file_id: fileId })
      .execute();
    return free;
  });
  if (best && place) await addPassages(db, place, best.reading, signal);
  const read = files.filter(({ size_bytes }) => size_bytes !== null).map(({ id }) => id);
  if (read.length === 0) return;
  await db.updateTable('episode_files').set({ is_indexed: 1 }).where('id', 'in', read).execute();
}

type Waiting = NonNullable<Awaited<ReturnType<typeof nextWaiting>>>;

const nextWaiting = (db: Database) =>
  db
    .selectFrom('episode_files as files')
    .crossJoin('episodes')
    .innerJoin('programs', 'programs.id', 'episodes.program_id')
    .select(['episodes.id', 'episodes.sort_at', 'programs.language'])
    .whereRef('episodes.id', '=', 'files.episode_id')
    // Literals, or neither database would use the partial index.
    .where('files.is_indexed', '=', sql.lit(0))
    .where('files.kind', '=', sql.lit('transcript'))
    .where('files.size_bytes', 'is not', null)
    .limit(1)
    .executeTakeFirst();

export const indexTranscripts: Job<null> = {
  kind: 'search.transcripts',
  everyMs: 5 * SECOND_MS,
  async run(platform, _, signal) {
    await removeStale(platform.db);
    while (!signal.aborted) {
      const episode = await nextWaiting(platform.db);
      if (!episode) return;
      await indexEpisode(platform, episode, signal);
      await giveWay();
    }
  },
};
