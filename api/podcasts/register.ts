import { recordAction } from '../audit/index.ts';
import { changeFeedDetails } from '../feeds/index.ts';
import { generateCover, keepCover } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { toFlag } from '../platform/database/schema.ts';
import { invalid, Problem } from '../platform/http/problem.ts';
import { ROW_LEASE_MS, withHeartbeat } from '../platform/heartbeat.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { quote } from '../platform/quote.ts';
import { holdForApproval, podcastGuid } from '../programs/index.ts';
import { changeContent } from '../site/index.ts';
import { findListed, rememberAddresses } from './addresses.ts';
import { fetchFeed, isFeedFault, type FeedPage } from './fetching/fetch-feed.ts';
import { openItemStore } from './mirror/items.ts';
import { leasing, settle, success } from './mirror/outcome.ts';
import { fetchCover } from './mirror/pictures.ts';
import { coverFault, refreshDue } from './mirror/refresh.ts';
import { announcedAddress } from './mirror/relocation.ts';
import { feedDetails, programColumns } from './mirror/show.ts';

/** Turns a fault of the feed into a refusal that a form shows beside the address. */
function blameAddress(error: unknown): never {
  if (error instanceof Problem || !isFeedFault(error)) throw error;
  throw invalid('feed_url', error.message);
}

export async function requireUnlisted(db: Database, ...addresses: string[]) {
  const listed = await findListed(db, ...addresses);
  if (listed)
    throw invalid('feed_url', `This feed is already listed, as ${quote(listed.title)}.`, 409);
}

/** The first page of a feed that is a podcast. */
export async function fetchPodcast(platform: Platform, address: string, signal?: AbortSignal) {
  const page = await fetchFeed(platform, address, signal).catch(blameAddress);
  if (page.entries.length > 0 || page.skippedCount === 0) return page;
  await page[Symbol.asyncDispose]();
  throw invalid(
    'feed_url',
    'No item of this feed has audio. Blogs and video shows cannot be listed.',
  );
}

async function coverFor(platform: Platform, id: string, url: string | null, signal?: AbortSignal) {
  let fault: string | undefined;
  try {
    if (url) return { coverId: await fetchCover(platform, url, signal), url, fault };
  } catch (error) {
    if (!isFeedFault(error)) throw error;
    fault = coverFault(error);
  }
  return { coverId: await generateCover(platform, id), url: null, fault };
}

interface Listing {
  /** Set when an admin adds this one feed, for the audit log. */
  admin?: { id: string };
  claimantId?: string;
  signal?: AbortSignal;
}

/** Makes the program with the page's episodes, and gives its id. Further pages follow by a job. */
export async function listPage(
  platform: Platform,
  address: string,
  page: FeedPage,
  { admin, claimantId, signal }: Listing,
): Promise<string> {
  const { db } = platform;
  const { channel, url } = page;
  const id = newId();
  await requireUnlisted(db, address, url);
  const cover = await coverFor(platform, id, channel.imageUrl, signal);

  await changeContent(db, async (trx) => {
    await requireUnlisted(trx, address, url);
    const now = Date.now();
    await trx
      .insertInto('programs')
      .values({
        ...programColumns(channel),
        id,
        guid: channel.guid ?? podcastGuid(url),
        kind: 'podcast',
        cover_id: cover.coverId,
        status: 'active',
        created_at: now,
        updated_at: now,
      })
      .execute();
    // Due at once, so that if this process dies, a refresh finishes the work when the lease ends.
    await trx
      .insertInto('podcasts')
      .values({
        id,
        feed_url: url,
        channel: JSON.stringify(channel),
        cover_url: cover.url,
        next_refresh_at: now,
        lease_until: now + ROW_LEASE_MS,
        refreshed_at: now,
        outcome: 'ok',
        message: 'Its episodes are being added.',
        created_at: now,
      })
      .execute();
    await rememberAddresses(trx, id, [address, url]);
    await changeFeedDetails(trx, id, feedDetails(channel));
    await keepCover(trx, cover.coverId);
    if (claimantId) await holdForApproval(trx, id, claimantId);
    const target = { id, title: programColumns(channel).title };
    if (admin) await recordAction(trx, admin, { kind: 'podcast.add', target });
  });

  const { store, counts } = await openItemStore(db, id);
  await withHeartbeat(
    () => leasing(db, id).execute(),
    () => store(page),
  );
  const isWhole = !page.isCutOff && !channel.nextPageUrl && !announcedAddress(url, channel);
  await settle(db, id, {
    ...success(counts, [cover.fault]),
    is_walked: toFlag(isWhole),
    ...(isWhole ? { validators: JSON.stringify(page.validators) } : { delayMs: 0 }),
  });
  if (!isWhole) await enqueue(db, refreshDue, null);
  return id;
}

export async function registerPodcast(platform: Platform, address: string, listing: Listing) {
  await requireUnlisted(platform.db, address);
  await using page = await fetchPodcast(platform, address, listing.signal);
  return await listPage(platform, address, page, listing);
}
