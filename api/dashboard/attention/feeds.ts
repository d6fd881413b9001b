// Only an owner can act on any of these, so hosts are not told.
import { checkReadiness } from '../../feeds/index.ts';
import type { Database } from '../../platform/database/index.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { quote } from '../../platform/quote.ts';
import { ownPrograms } from '../own.ts';
import type { Concern } from '../schemas.ts';
import { MAX_OF_A_KIND, type Source } from './source.ts';

const latestOwned = (db: Database, viewer: Viewer) =>
  ownPrograms(db, viewer)
    .select(['programs.id', 'programs.title'])
    .where('seat.role', '=', 'owner')
    .orderBy('programs.updated_at', 'desc')
    .limit(MAX_OF_A_KIND);

export const failingFeeds: Source = async ({ db }, viewer) => {
  const programs = await latestOwned(db, viewer)
    .innerJoin('podcasts', 'podcasts.id', 'programs.id')
    .select('podcasts.message')
    .where('programs.kind', '=', 'podcast')
    .where('podcasts.outcome', '=', 'failed')
    .execute();
  return programs.map(({ id, title, message }) => ({
    kind: 'failing-feed',
    tone: 'error',
    title: `The feed of ${quote(title)} cannot be read`,
    detail: message,
    fix: { label: 'Check the feed', path: `/programs/${id}/manage` },
  }));
};

export const unreadyFeeds: Source = async (platform, viewer) => {
  const programs = await latestOwned(platform.db, viewer)
    .where('programs.kind', '!=', 'podcast')
    .execute();
  const concerns: Concern[] = [];
  for (const { id, title } of programs) {
    const checks = await checkReadiness(platform, viewer, id, { skipsAudio: true });
    // The site's address is not the owner's to fix, and a closed feed is not meant for directories.
    const failed = checks.filter((check) => check.state === 'failed' && check.id !== 'address');
    if (failed.length === 0 || failed.some((check) => check.id === 'public')) continue;
    concerns.push({
      kind: 'unready-feed',
      tone: 'info',
      title: `${quote(title)} is not ready for Apple Podcasts and Spotify`,
      detail: failed.map(({ advice }) => advice).join(' '),
      fix: { label: 'See checklist', path: `/programs/${id}/feed#readiness` },
    });
  }
  return concerns;
};

export const unfinishedMoves: Source = async ({ db }, viewer) => {
  const moves = await latestOwned(db, viewer)
    .innerJoin('moves_in', 'moves_in.program_id', 'programs.id')
    .select('moves_in.moved_at')
    .where((eb) =>
      eb.or([
        eb('moves_in.moved_at', 'is', null),
        eb('moves_in.redirect', 'is', null),
        eb('moves_in.redirect', 'like', '%"pointer":"none"%'),
      ]),
    )
    .execute();
  return moves.map(({ id, title, moved_at }) => ({
    kind: 'unfinished-move',
    tone: 'warning',
    title: `The move of ${quote(title)} is not finished`,
    detail: moved_at
      ? 'The old address does not redirect here yet, so subscribers still use it.'
      : 'Its feed stays at the old host until you cut over.',
    fix: { label: 'Continue the move', path: `/programs/${id}/move-in` },
  }));
};

export const unprovedClaims: Source = async ({ db }, viewer) => {
  const claims = await db
    .selectFrom('podcast_claims')
    .select(['id', 'title'])
    .where('user_id', '=', viewer.id)
    .where('expires_at', '>', Date.now())
    .orderBy('expires_at')
    .limit(MAX_OF_A_KIND)
    .execute();
  return claims.map(({ id, title }) => ({
    kind: 'unproved-claim',
    tone: 'info',
    title: `Your claim to ${quote(title)} is waiting for proof`,
    detail: 'The show becomes yours here once you prove that you control its feed.',
    fix: { label: 'Finish it', path: `/podcasts/claims/${id}` },
  }));
};
