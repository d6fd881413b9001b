import { findRedirect, isHidden, loadFeedDetails, requireOwnFeed } from '../feeds/index.ts';
import { invalid, Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { isoTime } from '../platform/units.ts';
import { authorizeEdit, touchProgram } from '../programs/index.ts';
import { changeContent } from '../site/index.ts';
import { archivedAudio } from './archive/audio.ts';
import { compareWithDestination } from './comparison.ts';
import type { MoveOut, NewRedirect } from './schemas.ts';

export async function getMoveOut(platform: Platform, viewer: Viewer, id: string): Promise<MoveOut> {
  const { db } = platform;
  await requireOwnFeed(platform, viewer, id);
  const redirect = await findRedirect(db, id);
  const { bytes } = await archivedAudio(db)
    .select((eb) => eb.fn.sum<number | string | null>('audio.size_bytes').as('bytes'))
    .where('episodes.program_id', '=', id)
    .executeTakeFirstOrThrow();
  return {
    locked: (await loadFeedDetails(db, id)).locked,
    redirect: redirect ? { ...redirect, created_at: isoTime(redirect.created_at) } : null,
    audio_bytes: Number(bytes),
  };
}

export async function startRedirect(
  platform: Platform,
  viewer: Viewer,
  id: string,
  { feed_url, accept_differences }: NewRedirect,
  signal: AbortSignal,
) {
  const program = await requireOwnFeed(platform, viewer, id);
  const comparison = await compareWithDestination(platform, viewer, program, feed_url, signal);
  const failed = comparison.checks.find(({ state }) => state === 'failed');
  if (failed && !accept_differences) {
    const message = `The new feed is not complete. ${failed.advice ?? ''} Or accept the differences.`;
    throw invalid('accept_differences', message, 409);
  }

  await changeContent(platform.db, async (trx) => {
    // Reading the destination may have taken minutes.
    await authorizeEdit(trx, viewer, id, 'Feed redirected');
    if (await isHidden(trx, id)) {
      throw new Problem(409, 'The feed of a program that is not public cannot be redirected.');
    }
    const redirect = { feed_url: comparison.feed_url, created_at: Date.now() };
    await trx
      .insertInto('feed_redirects')
      .values({ program_id: id, ...redirect })
      .onConflict((conflict) => conflict.column('program_id').doUpdateSet(redirect))
      .execute();
  });
  return getMoveOut(platform, viewer, id);
}

export async function endRedirect(platform: Platform, viewer: Viewer, id: string) {
  await requireOwnFeed(platform, viewer, id);
  await changeContent(platform.db, async (trx) => {
    await authorizeEdit(trx, viewer, id, 'Redirect ended');
    await trx.deleteFrom('feed_redirects').where('program_id', '=', id).execute();
    await touchProgram(trx, id);
  });
}
