import { FfmpegError, hasFfmpeg, UnusableAudioError } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue, type Job } from '../platform/jobs/job.ts';
import { MINUTE_MS } from '../platform/units.ts';
import { changeContent } from '../site/index.ts';
import { runPipeline } from './pipeline.ts';
import { findAudioRow, recipeText, untouched, updateRow, type AudioRow } from './recipe.ts';

const SERVER_FAULT = "The server could not read or store a file. The admin's log has the cause.";

/** In words for the team, if the cause is one that trying again by ourselves would not cure. */
function faultOf(error: unknown) {
  if (error instanceof FfmpegError) return error.reason;
  return error instanceof UnusableAudioError || error instanceof Problem
    ? error.message
    : undefined;
}

const fail = (db: Database, row: AudioRow, fault: string) =>
  changeContent(db, (trx) => updateRow(trx, row, { state: 'failed', fault }));

async function attempt(platform: Platform, row: AudioRow, signal: AbortSignal) {
  try {
    await runPipeline(platform, row, signal);
  } catch (err) {
    if (!(await findAudioRow(platform.db, row.episode_id))) return;
    const fault = faultOf(err);
    if (!fault) throw err;
    platform.log.warn({ err, episode: row.episode_id }, 'Audio could not be processed');
    await fail(platform.db, row, fault);
  }
}

export const processAudio: Job<{ episodeId: string }> = {
  kind: 'processing.episode',
  async run(platform, { episodeId }, signal) {
    const row = await findAudioRow(platform.db, episodeId);
    if (row?.state === 'working') await attempt(platform, row, signal);
  },
  async giveUp({ db }, { episodeId }) {
    const row = await findAudioRow(db, episodeId);
    if (row?.state === 'working') await fail(db, row, SERVER_FAULT);
  },
};

/** Episodes that were moved in or made by an earlier version. Their files stay as they are. */
export async function adoptEpisodes(db: Database, episodeId?: string) {
  const strays = await db
    .selectFrom('audio_assets as audio')
    .innerJoin('episodes', 'episodes.id', 'audio.episode_id')
    .innerJoin('programs', 'programs.id', 'episodes.program_id')
    .leftJoin('episode_audio', 'episode_audio.episode_id', 'episodes.id')
    .select(['episodes.id as episode_id', 'audio.id as source_id', 'audio.format'])
    .where('audio.role', '=', 'original')
    .where('episode_audio.episode_id', 'is', null)
    // Until a move is complete, it may copy the audio again or drop it.
    .where('programs.kind', '!=', 'podcast')
    .$if(episodeId !== undefined, (query) => query.where('episodes.id', '=', episodeId ?? ''))
    .execute();
  for (const { episode_id, source_id, format } of strays) {
    const state = format === 'wav' ? 'working' : 'needs-ffmpeg';
    const applied = recipeText(untouched(source_id));
    await db
      .insertInto('episode_audio')
      .values({ episode_id, source_id, state, applied, updated_at: Date.now() })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    if (state === 'working') await enqueue(db, processAudio, { episodeId: episode_id });
  }
}

/** A job of its own, so that a back catalogue never holds up a new upload. Newest first. */
export const catchUp: Job<null> = {
  kind: 'processing.catch-up',
  everyMs: 5 * MINUTE_MS,
  async run(platform, _, signal) {
    const { db, config, log } = platform;
    await adoptEpisodes(db);
    while (await hasFfmpeg(config)) {
      const row = await db
        .selectFrom('episode_audio')
        .innerJoin('episodes', 'episodes.id', 'episode_audio.episode_id')
        .selectAll('episode_audio')
        .where('episode_audio.state', '=', 'needs-ffmpeg')
        .orderBy('episodes.sort_at', 'desc')
        .limit(1)
        .executeTakeFirst();
      if (!row) return;
      await attempt(platform, row, signal).catch((err: unknown) => {
        signal.throwIfAborted();
        log.error({ err, episode: row.episode_id }, 'Audio could not be processed');
        return fail(db, row, SERVER_FAULT);
      });
    }
  },
};
