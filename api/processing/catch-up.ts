// Episodes that were moved in, made by an earlier version, or made before ffmpeg was installed.
import { hasFfmpeg } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue, type Job } from '../platform/jobs/job.ts';
import { MINUTE_MS } from '../platform/units.ts';
import { skipHeader } from './header.ts';
import { isPassingLack, processAudio, recordFailure } from './jobs.ts';
import { runPipeline } from './pipeline.ts';
import { findAudioRow, isTrimmed, recipeText, untouched, type AudioRow } from './recipe.ts';
import { openWorkbench } from './workbench.ts';

const strays = (db: Database) =>
  db
    .selectFrom('audio_assets as audio')
    .innerJoin('episodes', 'episodes.id', 'audio.episode_id')
    .innerJoin('programs', 'programs.id', 'episodes.program_id')
    .leftJoin('episode_audio', 'episode_audio.episode_id', 'episodes.id')
    .select(['episodes.id as episode_id', 'audio.id as source_id', 'audio.format'])
    .select('episodes.audio_id')
    .where('audio.role', '=', 'original')
    .where('episode_audio.episode_id', 'is', null)
    // Until a move is complete, it may copy the audio again or drop it.
    .where('programs.kind', '!=', 'podcast');

/** Gives an episode its row, if it has none. Its files stay as they are. */
export async function adoptEpisode(db: Database, episodeId: string) {
  const stray = await strays(db).where('episodes.id', '=', episodeId).executeTakeFirst();
  if (!stray) return undefined;
  const { episode_id, source_id, format, audio_id } = stray;
  const state = format === 'wav' && audio_id === source_id ? 'working' : 'needs-ffmpeg';
  const applied = recipeText(untouched(source_id));
  const row = await db
    .insertInto('episode_audio')
    .values({ episode_id, source_id, state, applied, updated_at: Date.now() })
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .executeTakeFirst();
  if (state === 'working') await enqueue(db, processAudio, { episodeId });
  return row;
}

/** Lets a late copy of a move start the episode afresh. Refuses if that would undo the team's work. */
export async function forgetAudio(trx: Database, episodeId: string): Promise<boolean> {
  const row = await findAudioRow(trx, episodeId);
  if (!row) return true;
  const originals = await trx
    .selectFrom('audio_assets')
    .select('id')
    .where((eb) => eb.and({ episode_id: episodeId, role: 'original' }))
    .execute();
  if (isTrimmed(row) || originals.length > 1) return false;
  await trx.deleteFrom('episode_audio').where('episode_id', '=', episodeId).execute();
  return true;
}

async function adoptAll(platform: Platform, signal: AbortSignal) {
  const { db, config, log } = platform;
  // Comparing two indexes first spares a look at every episode, every five minutes.
  const lackingRows = db
    .selectFrom('audio_assets')
    .select('episode_id')
    .except(db.selectFrom('episode_audio').select('episode_id'));
  const found = await strays(db).where('audio.episode_id', 'in', lackingRows).execute();
  for (const { episode_id } of found) {
    signal.throwIfAborted();
    const row = await db.transaction().execute((trx) => adoptEpisode(trx, episode_id));
    if (!row || (await hasFfmpeg(config))) continue;
    await using bench = openWorkbench(platform, episode_id, signal);
    await skipHeader(bench, row).catch((err: unknown) =>
      log.warn({ err, episode: episode_id }, "An audio file's header could not be measured"),
    );
  }
}

const newestWaiting = (db: Database): Promise<AudioRow | undefined> =>
  db
    .selectFrom('episode_audio')
    .innerJoin('episodes', 'episodes.id', 'episode_audio.episode_id')
    .selectAll('episode_audio')
    .where('episode_audio.state', '=', 'needs-ffmpeg')
    .orderBy('episodes.sort_at', 'desc')
    .limit(1)
    .executeTakeFirst();

/** A job of its own, so that a back catalogue never holds up a new upload. */
export const catchUp: Job<null> = {
  kind: 'processing.catch-up',
  everyMs: 5 * MINUTE_MS,
  async run(platform, _, signal) {
    await adoptAll(platform, signal);
    while (await hasFfmpeg(platform.config)) {
      const row = await newestWaiting(platform.db);
      if (!row) return;
      await runPipeline(platform, row, signal).catch((error: unknown) => {
        // It would fail the whole catalogue, and each episode would need a retry by hand.
        if (signal.aborted || isPassingLack(error)) throw error;
        return recordFailure(platform, row, error);
      });
    }
  },
};
