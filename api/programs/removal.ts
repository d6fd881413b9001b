// Thousands of episodes in one statement would stop SQLite's process, and its live audio, for seconds.
import { recordAction } from '../audit/index.ts';
import { sweepMedia, trashEpisodeMedia } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { giveWay } from '../platform/give-way.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue, type Job } from '../platform/jobs/job.ts';
import { MINUTE_MS } from '../platform/units.ts';
import { changeContent } from '../site/index.ts';
import { getProgram, requireProgramPermission } from './queries.ts';

const BATCH = 50;

/** Gives whether the program is gone. */
async function removeSome(trx: Database, id: string) {
  const episodes = await trx
    .selectFrom('episodes')
    .select('id')
    .where('program_id', '=', id)
    .limit(BATCH + 1)
    .execute();
  if (episodes.length > BATCH) {
    const ids = episodes.slice(0, BATCH).map((episode) => episode.id);
    await trashEpisodeMedia(trx, (eb) => eb('episodes.id', 'in', ids));
    await trx.deleteFrom('episodes').where('id', 'in', ids).execute();
    return false;
  }
  await trashEpisodeMedia(trx, (eb) => eb('program_id', '=', id));
  await trx.deleteFrom('programs').where('id', '=', id).execute();
  await enqueue(trx, sweepMedia, null);
  return true;
}

async function removeTheRest(db: Database, id: string, signal?: AbortSignal) {
  do {
    await giveWay();
    signal?.throwIfAborted();
  } while (!(await changeContent(db, (trx) => removeSome(trx, id))));
}

export const finishRemoval: Job<{ id: string }> = {
  kind: 'programs.finish-removal',
  run: ({ db }, { id }, signal) => removeTheRest(db, id, signal),
};

/**
 * Call it inside `changeContent`. It gives whether the program is gone: a large one only leaves the
 * site and its team, and a job then deletes it.
 */
export async function removeProgram(trx: Database, id: string, finishAt = Date.now()) {
  if (await removeSome(trx, id)) return true;
  await trx
    .updateTable('programs')
    .set({ status: 'suspended', status_reason: 'It is being deleted.', deleted_at: Date.now() })
    .where('id', '=', id)
    .execute();
  await trx.deleteFrom('program_members').where('program_id', '=', id).execute();
  await enqueue(trx, finishRemoval, { id }, finishAt);
  return false;
}

export async function deleteProgram(platform: Platform, viewer: Viewer, id: string) {
  const { db } = platform;
  const { owner } = await getProgram(platform, viewer, id);
  const isGone = await changeContent(db, async (trx) => {
    const { title, team_role } = await requireProgramPermission(trx, viewer, id, 'edit');
    if (team_role !== 'owner') {
      const target = { id, title };
      await recordAction(trx, viewer, { kind: 'program.delete', target, memberId: owner?.id });
    }
    // This call finishes the work, so the job is only for a process that ends first.
    return removeProgram(trx, id, Date.now() + MINUTE_MS);
  });
  if (!isGone) await removeTheRest(db, id);
}
