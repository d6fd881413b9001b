// A member's request to be given a podcast.
import { randomBytes } from 'node:crypto';
import type { Selectable } from 'kysely';
import type { Database } from '../../platform/database/index.ts';
import type { Tables } from '../../platform/database/schema.ts';
import { invalid, notFound, Problem } from '../../platform/http/problem.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { newId } from '../../platform/ids.ts';
import type { Platform } from '../../platform/index.ts';
import { enqueue } from '../../platform/jobs/job.ts';
import { spendAttempt } from '../../platform/rate-limits.ts';
import { DAY_MS, HOUR_MS, isoTime } from '../../platform/units.ts';
import { getProgram } from '../../programs/index.ts';
import { findListed } from '../addresses.ts';
import { findSource, isProofOutdated } from '../queries.ts';
import type { FeedChannel } from '../reader/feed.ts';
import { fetchPodcast } from '../register.ts';
import type { Claim } from '../schemas.ts';
import { sendClaimLink } from './mail.ts';

const LIFETIME_MS = 7 * DAY_MS;
const STARTS = { name: 'claim-start', hits: 20, windowMs: HOUR_MS };
const MAILS = { name: 'claim-mail', hits: 5, windowMs: DAY_MS };

export type ClaimRow = Selectable<Tables['podcast_claims']>;

export const openClaims = (db: Database) =>
  db.selectFrom('podcast_claims').selectAll().where('expires_at', '>', Date.now());

export const presentClaim = (row: ClaimRow): Claim => ({
  id: row.id,
  podcast_id: row.podcast_id,
  feed_url: row.feed_url,
  title: row.title,
  code: row.code,
  mailed_to: row.owner_email?.replace(/^(.).*@/u, '$1•••@') ?? null,
  expires_at: isoTime(row.expires_at),
});

export const alreadyOwned = () =>
  new Problem(409, 'This podcast has an owner here already. If that is a mistake, ask the admin.');

export async function requireOwnClaim(db: Database, viewer: Viewer, id: string) {
  const claim = await openClaims(db)
    .where((eb) => eb.and({ id, user_id: viewer.id }))
    .executeTakeFirst();
  if (!claim) throw notFound('claim');
  return claim;
}

/** Asking again mails a new link, but keeps the code, which may be in the feed by now. */
async function saveClaim(
  platform: Platform,
  viewer: Viewer,
  feed: Pick<ClaimRow, 'podcast_id' | 'feed_url'>,
  { title, ownerEmail }: FeedChannel,
): Promise<Claim> {
  // Counted for each member, so that a stranger cannot use up the true owner's attempts.
  if (ownerEmail) await spendAttempt(platform, MAILS, `${viewer.id} ${ownerEmail}`);
  const renewed = {
    ...feed,
    title,
    owner_email: ownerEmail,
    token_hash: null,
    expires_at: Date.now() + LIFETIME_MS,
  };
  const code = `skywave-${randomBytes(8).toString('hex')}`;
  return platform.db.transaction().execute(async (trx) => {
    const claim = await trx
      .insertInto('podcast_claims')
      .values({ ...renewed, id: newId(), user_id: viewer.id, code })
      .onConflict((conflict) => conflict.columns(['user_id', 'feed_url']).doUpdateSet(renewed))
      .returningAll()
      .executeTakeFirstOrThrow();
    if (ownerEmail) await enqueue(trx, sendClaimLink, { claimId: claim.id });
    return presentClaim(claim);
  });
}

export async function claimPodcast(platform: Platform, viewer: Viewer, id: string) {
  await spendAttempt(platform, STARTS, viewer.id);
  const source = await findSource(platform.db, id);
  if (!source) throw notFound('podcast');
  const program = await getProgram(platform, viewer, id);
  if (program.kind !== 'podcast' || (program.owner && !isProofOutdated(source)))
    throw alreadyOwned();
  return saveClaim(platform, viewer, { podcast_id: id, feed_url: source.feed_url }, source.channel);
}

/** Nothing of an unlisted feed is stored until the claim is proved. */
export async function claimFeed(platform: Platform, viewer: Viewer, address: string) {
  const claimListed = ({ id }: { id: string }) =>
    claimPodcast(platform, viewer, id).catch((error: unknown) => {
      if (!(error instanceof Problem && error.status === 404)) throw error;
      throw invalid('feed_url', 'This feed cannot be claimed here. Ask the admin.', 409);
    });
  const listed = await findListed(platform.db, address);
  if (listed) return claimListed(listed);

  await spendAttempt(platform, STARTS, viewer.id);
  await using page = await fetchPodcast(platform, address);
  const moved = await findListed(platform.db, page.url);
  return await (moved
    ? claimListed(moved)
    : saveClaim(platform, viewer, { podcast_id: null, feed_url: page.url }, page.channel));
}
