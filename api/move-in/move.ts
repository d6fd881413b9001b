// The steps of a move that its owner takes.
import { sweepMedia } from '../media/index.ts';
import { inWords } from '../platform/checklist.ts';
import type { Database } from '../platform/database/index.ts';
import { notFound, Problem } from '../platform/http/problem.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { discardPartial } from '../platform/outbound/resume.ts';
import { episodeCount, refreshPodcast, stopMirroring } from '../podcasts/index.ts';
import { touchProgram } from '../programs/index.ts';
import { changeContent } from '../site/index.ts';
import { queueComparison } from './comparison-job.ts';
import { recordComparison } from './comparison.ts';
import { partialPath } from './copying/audio.ts';
import { copyEpisodes } from './copying/job.ts';
import { AFRESH, enrol } from './copying/queue.ts';
import { askOldAddress, leadsHere, type OldAddress } from './old-address.ts';
import { ownershipDoubt, planMove } from './plan.ts';
import { countCopies, findMove, requireMove, requireOpenMove, updateMove } from './queries.ts';

/** Queues what the mirror has gained, and says whether it had. */
export async function catchUp(db: Database, id: string) {
  const hasNews = await enrol(db, id);
  if (hasNews) await enqueue(db, copyEpisodes, null);
  return hasNews;
}

async function finish(trx: Database, id: string) {
  await updateMove(trx, id).set({ moved_at: Date.now() }).execute();
  await stopMirroring(trx, id);
}

/** Once listeners are sent here, the show must have a feed here. Copying goes on after that. */
const recordOldAddress = (db: Database, id: string, old: OldAddress) =>
  changeContent(db, async (trx) => {
    const move = await updateMove(trx, id)
      .set({ redirect: JSON.stringify(old) })
      .returning('moved_at')
      .executeTakeFirst();
    if (move?.moved_at !== null || !leadsHere(old)) return;
    await catchUp(trx, id);
    await finish(trx, id);
  });

/** Says whether the old address leads here. */
export async function checkRedirect(platform: Platform, id: string, signal?: AbortSignal) {
  const old = await askOldAddress(platform, id, signal);
  await recordOldAddress(platform.db, id, old);
  return leadsHere(old);
}

export async function startMove(platform: Platform, id: string) {
  const { db } = platform;
  if (await findMove(db, id)) throw new Problem(409, 'The move has been started already.');
  await refreshPodcast(platform, id, { thorough: true });
  const old = await askOldAddress(platform, id);
  const { checks } = await planMove(platform, id, old);
  const obstacles = checks.filter(({ state }) => state === 'failed');
  if (obstacles.length > 0) {
    throw new Problem(409, obstacles.map(inWords).join(' '));
  }
  await db.transaction().execute(async (trx) => {
    await trx
      .insertInto('moves_in')
      .values({ program_id: id, started_at: Date.now() })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    await catchUp(trx, id);
    await queueComparison(trx, id);
  });
  if (leadsHere(old)) await recordOldAddress(db, id, old);
}

/** One episode, or all that have a fault. */
export async function retryCopies({ db }: Platform, id: string, episodeId?: string) {
  await requireMove(db, id);
  const faulty = db
    .updateTable('move_in_copies')
    .set(AFRESH)
    .where('program_id', '=', id)
    .where('fault', 'is not', null);
  const chosen = episodeId ? faulty.where('episode_id', '=', episodeId) : faulty;
  const { numUpdatedRows } = await chosen.executeTakeFirstOrThrow();
  if (episodeId && !numUpdatedRows) throw notFound('failed episode');
  await enqueue(db, copyEpisodes, null);
}

/** Brings the mirror up to date and compares. Gives nothing if the old address leads here. */
export async function compareNow(platform: Platform, id: string) {
  const { db } = platform;
  await requireOpenMove(db, id);
  const old = await askOldAddress(platform, id);
  if (leadsHere(old)) {
    await recordOldAddress(db, id, old);
    return undefined;
  }
  if (!(await refreshPodcast(platform, id, { thorough: true }))) {
    throw new Problem(409, 'The old feed is being read right now. Try again in a moment.');
  }
  await catchUp(db, id);
  return recordComparison(platform, id);
}

export async function cutOver(platform: Platform, id: string, acceptsIncomplete: boolean) {
  const comparison = await compareNow(platform, id);
  if (!comparison) return;
  const gap = comparison.checks.find(
    (check) => check.state === 'failed' && ['feed', 'missing'].includes(check.id),
  );
  await changeContent(platform.db, async (trx) => {
    await requireOpenMove(trx, id);
    const doubt = await ownershipDoubt(trx, id);
    if (doubt) throw new Problem(409, inWords(doubt));
    await catchUp(trx, id);
    const { outside } = await countCopies(trx, id);
    if (!acceptsIncomplete && outside > 0) {
      throw new Problem(
        409,
        `The audio of ${episodeCount(outside)} is not copied yet. Wait for it, try it again, or ` +
          'accept leaving it at the old host.',
      );
    }
    if (!acceptsIncomplete && gap) {
      throw new Problem(409, `To cut over, accept an incomplete move. ${inWords(gap)}`);
    }
    await finish(trx, id);
  });
}

/** Makes the show a plain mirror again, and frees the room that its audio took. */
export async function cancelMove(platform: Platform, id: string) {
  await requireOpenMove(platform.db, id);
  if (await checkRedirect(platform, id)) {
    throw new Problem(409, 'The old address redirects here already, so the show has moved.');
  }
  const unfinished = await changeContent(platform.db, async (trx) => {
    await requireOpenMove(trx, id);
    const copies = trx.selectFrom('move_in_copies').where('program_id', '=', id);
    const episodeIds = copies.select('episode_id');
    const partials = await copies.select('id').where('state', '!=', 'copied').execute();
    await trx
      .updateTable('episodes')
      .set({ audio_id: null, updated_at: Date.now() })
      .where('id', 'in', episodeIds)
      .execute();
    await trx
      .updateTable('audio_assets')
      .set({ episode_id: null })
      .where('episode_id', 'in', episodeIds)
      .execute();
    await trx.deleteFrom('moves_in').where('program_id', '=', id).execute();
    await enqueue(trx, sweepMedia, null);
    await touchProgram(trx, id);
    return partials;
  });
  for (const copy of unfinished) await discardPartial(partialPath(platform, copy));
}
