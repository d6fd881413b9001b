// Either proof gives the show to the member who asked, whoever presents it.
import { dropBlockedFollowers } from '../../community/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { invalid, notFound, Problem } from '../../platform/http/problem.ts';
import type { Viewer } from '../../platform/http/route.ts';
import type { Platform } from '../../platform/index.ts';
import { spendAttempt } from '../../platform/rate-limits.ts';
import { hashToken } from '../../platform/secrets.ts';
import { HOUR_MS } from '../../platform/units.ts';
import { touchProgram } from '../../programs/index.ts';
import { changeContent } from '../../site/index.ts';
import { addressKey, findListed } from '../addresses.ts';
import type { FeedPage } from '../fetching/fetch-feed.ts';
import { requireMirror } from '../mirror/items.ts';
import { findSource, isProofOutdated } from '../queries.ts';
import type { FeedChannel } from '../reader/feed.ts';
import { fetchPodcast, listPage } from '../register.ts';
import type { ClaimOffer } from '../schemas.ts';
import { alreadyOwned, openClaims, requireOwnClaim, type ClaimRow } from './claims.ts';

const CHECKS = { name: 'claim-check', hits: 60, windowMs: HOUR_MS };

/** The team goes with the owner who chose it, and audio copied so far counts for the new one. */
async function dismissTeam(trx: Database, programId: string, formerId: string, nextId: string) {
  for (const table of ['program_members', 'stream_keys', 'invitations'] as const) {
    await trx.deleteFrom(table).where('program_id', '=', programId).execute();
  }
  const episodeIds = trx.selectFrom('episodes').select('id').where('program_id', '=', programId);
  await trx
    .updateTable('audio_assets')
    .set({ uploader_id: nextId })
    .where('uploader_id', '=', formerId)
    .where('episode_id', 'in', episodeIds)
    .execute();
}

/** `proved_url` is the show's address as it was when the proof was sought. */
const grant = (db: Database, claim: ClaimRow, program_id: string, proved_url: string) =>
  changeContent(db, async (trx) => {
    const { id: claimId, user_id } = claim;
    const { ownerId } = await requireMirror(trx, program_id);
    const source = await findSource(trx, program_id);
    if (!source || isProofOutdated({ ...source, proved_url })) {
      throw new Problem(409, 'The feed has just changed its address. Try again.');
    }
    if (ownerId && !isProofOutdated(source)) throw alreadyOwned();
    if (ownerId && ownerId !== user_id) await dismissTeam(trx, program_id, ownerId, user_id);
    await trx.updateTable('podcasts').set({ proved_url }).where('id', '=', program_id).execute();
    await trx
      .insertInto('program_members')
      .values({ program_id, user_id, role: 'owner' })
      .onConflict((conflict) =>
        conflict.columns(['program_id', 'user_id']).doUpdateSet({ role: 'owner' }),
      )
      .execute();
    await trx
      .updateTable('episodes')
      .set({ author_id: user_id })
      .where('program_id', '=', program_id)
      .execute();
    await trx
      .deleteFrom('podcast_claims')
      .where((eb) => eb('id', '=', claimId).or('podcast_id', '=', program_id))
      .execute();
    await dropBlockedFollowers(trx, program_id);
    await touchProgram(trx, program_id);
    return { program_id };
  });

/** An address that a show has left may be someone else's by now, so it proves nothing. */
async function findListedNow(db: Database, url: string) {
  const listed = await findListed(db, url);
  const source = listed && (await findSource(db, listed.id));
  if (source && addressKey(source.feed_url) !== addressKey(url)) {
    throw new Problem(409, 'A podcast here has moved from this address. Claim it on its own page.');
  }
  return listed;
}

/** Only the address that served the proof counts, not one that merely redirected to it. */
async function grantPage(platform: Platform, claim: ClaimRow, page: FeedPage) {
  const id =
    (await findListedNow(platform.db, page.url))?.id ??
    (await listPage(platform, page.url, page, { claimantId: claim.user_id }));
  return grant(platform.db, claim, id, page.url);
}

export async function proveByCode(platform: Platform, viewer: Viewer, id: string) {
  const claim = await requireOwnClaim(platform.db, viewer, id);
  await spendAttempt(platform, CHECKS, viewer.id);
  const source =
    claim.podcast_id === null ? claim : await findSource(platform.db, claim.podcast_id);
  const { feed_url } = source ?? claim;
  await using page = await fetchPodcast(platform, feed_url);
  if (!page.channel.ownerText.toLowerCase().includes(claim.code)) {
    throw invalid(
      'code',
      "The code is not in the feed yet. It belongs in the show's own description, not an episode's, and some hosts take a few minutes to publish a change.",
    );
  }
  if (claim.podcast_id) return await grant(platform.db, claim, claim.podcast_id, feed_url);
  return await grantPage(platform, claim, page);
}

async function requireMailedClaim(db: Database, token: string) {
  const claim = await openClaims(db).where('token_hash', '=', hashToken(token)).executeTakeFirst();
  if (!claim) throw notFound('link');
  return claim;
}

export async function describeLink(db: Database, token: string): Promise<ClaimOffer> {
  const { title, feed_url, user_id } = await requireMailedClaim(db, token);
  const claimant = await db
    .selectFrom('users')
    .select(['id', 'handle as user_id', 'name'])
    .where('id', '=', user_id)
    .executeTakeFirstOrThrow();
  return { title, feed_url, claimant };
}

function requireSameOwner(claim: ClaimRow, { ownerEmail }: FeedChannel) {
  if (ownerEmail === claim.owner_email) return;
  throw new Problem(409, 'The feed no longer names the address that this link was sent to.');
}

export async function proveByLink(platform: Platform, token: string) {
  const claim = await requireMailedClaim(platform.db, token);
  // A listed feed is taken as last read, so that its owner can claim it while its host is down.
  const source = claim.podcast_id && (await findSource(platform.db, claim.podcast_id));
  if (claim.podcast_id && source) {
    requireSameOwner(claim, source.channel);
    return grant(platform.db, claim, claim.podcast_id, source.feed_url);
  }
  await spendAttempt(platform, CHECKS, claim.user_id);
  await using page = await fetchPodcast(platform, claim.feed_url);
  requireSameOwner(claim, page.channel);
  return await grantPage(platform, claim, page);
}
