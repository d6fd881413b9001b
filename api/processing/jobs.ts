import { FfmpegError, UnusableAudioError } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Platform } from '../platform/index.ts';
import type { Job } from '../platform/jobs/job.ts';
import { isOutage, passingProblem } from '../platform/outage.ts';
import { changeContent } from '../site/index.ts';
import { runPipeline } from './pipeline.ts';
import { findAudioRow, updateRow, type AudioRow } from './recipe.ts';

const SERVER_FAULT = "The server could not read or store a file. The admin's log has the cause.";

/** In words for the team, if the cause is one that trying again by ourselves would not cure. */
function faultOf(error: unknown) {
  if (isOutage(error)) return undefined;
  if (error instanceof FfmpegError) return error.reason;
  return error instanceof UnusableAudioError || error instanceof Problem
    ? error.message
    : undefined;
}

/** Of disk space, of a service or of ffmpeg, and so no fault of the file's. */
export const isPassingLack = (error: unknown) =>
  passingProblem(error) !== undefined || (error instanceof FfmpegError && error.isMissing);

const setState = (db: Database, row: AudioRow, state: AudioRow['state'], fault: string | null) =>
  changeContent(db, (trx) => updateRow(trx, row, { state, fault }));

export async function recordFailure({ db, log }: Platform, row: AudioRow, err: unknown) {
  if (!(await setState(db, row, 'failed', faultOf(err) ?? SERVER_FAULT))) return;
  log.warn({ err, episode: row.episode_id }, 'Audio could not be processed');
}

export const processAudio: Job<{ episodeId: string }> = {
  kind: 'processing.episode',
  async run(platform, { episodeId }, signal) {
    const { db } = platform;
    const row = await findAudioRow(db, episodeId);
    // The job gave up, and an admin has queued it again.
    if (row?.fault === SERVER_FAULT) await setState(db, row, 'working', null);
    else if (row?.state !== 'working') return;
    try {
      await runPipeline(platform, row, signal);
    } catch (error) {
      if (faultOf(error)) await recordFailure(platform, row, error);
      else if (await findAudioRow(db, episodeId)) throw error;
    }
  },
  async giveUp({ db }, { episodeId }) {
    const row = await findAudioRow(db, episodeId);
    if (row?.state === 'working') await setState(db, row, 'failed', SERVER_FAULT);
  },
};
