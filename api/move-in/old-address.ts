// What the show's old address answers now.
import type { Platform } from '../platform/index.ts';
import { fetchFeed, isFeedFault, namesFeed, OwnFeedError } from '../podcasts/index.ts';
import { feedUrl } from '../programs/index.ts';
import { requireSource } from './queries.ts';

export interface OldAddress {
  /** How it points to the show's feed here. "announced" is by itunes:new-feed-url. */
  pointer: 'permanent' | 'temporary' | 'announced' | 'none';
  isLocked?: boolean;
  fault?: string;
  checkedAt: number;
}

export const leadsHere = ({ pointer }: OldAddress) =>
  pointer === 'permanent' || pointer === 'temporary';

export async function askOldAddress(
  platform: Platform,
  programId: string,
  signal?: AbortSignal,
): Promise<OldAddress> {
  const { feed_url } = await requireSource(platform.db, programId);
  const ours = feedUrl(platform.config.siteUrl, programId);
  const checkedAt = Date.now();
  try {
    await using page = await fetchFeed(platform, feed_url, signal);
    const { newFeedUrl, locked } = page.channel;
    return {
      pointer: namesFeed(newFeedUrl, ours) ? 'announced' : 'none',
      isLocked: locked,
      checkedAt,
    };
  } catch (error) {
    if (!isFeedFault(error)) throw error;
    if (!(error instanceof OwnFeedError))
      return { pointer: 'none', fault: error.message, checkedAt };
    if (namesFeed(error.url, ours)) {
      return { pointer: error.isPermanent ? 'permanent' : 'temporary', checkedAt };
    }
    const fault = `It redirects to another show of this site, ${error.url}.`;
    return { pointer: 'none', fault, checkedAt };
  }
}
