import { buildFeed } from '../feeds/index.ts';
import { invalid } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import {
  fetchFeed,
  isFeedFault,
  namesFeed,
  OwnFeedError,
  walkFeed,
  type FeedPage,
} from '../podcasts/index.ts';
import type { Program } from '../programs/index.ts';

const refusal = (message: string) => invalid('feed_url', message);

const leadsHere = () =>
  refusal('This address leads back to this site. Give the feed that the new host made.');

async function requireNoLoop(platform: Platform, viewer: Viewer, program: Program, page: FeedPage) {
  // A site may answer under more names than SITE_URL.
  const { body } = await buildFeed(platform, viewer, program.id);
  const sha256 = Buffer.from(await crypto.subtle.digest('SHA-256', body)).toString('base64url');
  if (sha256 === page.validators.sha256) throw leadsHere();

  if (namesFeed(page.channel.newFeedUrl, program.feed_url)) {
    throw refusal(
      'That feed sends apps back here with its itunes:new-feed-url. Remove that at the new host first.',
    );
  }
}

/** Reads every page of the feed that the program is to move to. */
export async function readDestination(
  platform: Platform,
  viewer: Viewer,
  program: Program,
  address: string,
  signal: AbortSignal,
) {
  await using first = await fetchFeed(platform, address, signal).catch((error: unknown) => {
    if (error instanceof OwnFeedError) throw leadsHere();
    throw isFeedFault(error) ? refusal(error.message) : error;
  });
  await requireNoLoop(platform, viewer, program, first);

  const audioByGuid = new Map<string | null, string>();
  function collect({ entries }: FeedPage) {
    for (const { guid, enclosureUrl } of entries) audioByGuid.set(guid, enclosureUrl);
    return true;
  }
  const unreadReason = await walkFeed(platform, first, collect, signal);
  return { url: first.url, channel: first.channel, audioByGuid, unreadReason };
}
