import type { Platform } from '../../platform/index.ts';
import { addressKey } from '../addresses.ts';
import { MAX_FEED_ITEMS } from '../reader/feed.ts';
import { fetchFeed, isFeedFault, type FeedPage } from './fetch-feed.ts';

const MAX_PAGES = 500;
const CUT_OFF = 'The feed is cut off before its end, so episodes may be missing.';

/**
 * Visits the first page and those after it, for as long as `visit` answers true. Gives the reason
 * if that left part of the feed unread.
 */
export async function walkFeed(
  platform: Platform,
  first: FeedPage,
  visit: (page: FeedPage) => Promise<boolean> | boolean,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const seen = new Set([addressKey(first.url)]);
  let { isCutOff } = first;
  let itemCount = first.entries.length;
  let next = (await visit(first)) && first.channel.nextPageUrl;

  while (next && !seen.has(addressKey(next))) {
    if (seen.size >= MAX_PAGES || itemCount >= MAX_FEED_ITEMS) {
      return `Only the first ${MAX_PAGES} pages or ${MAX_FEED_ITEMS.toLocaleString('en')} episodes of a feed are read.`;
    }
    seen.add(addressKey(next));
    const fetched = await fetchFeed(platform, next, signal).catch((error: unknown) => {
      if (!isFeedFault(error)) throw error;
      return `Page ${seen.size} of the feed could not be read. ${error.message}`;
    });
    if (typeof fetched === 'string') return fetched;
    await using page = fetched;
    isCutOff ||= page.isCutOff;
    itemCount += page.entries.length;
    // Some hosts name a next page for ever, and serve it empty.
    const isEmpty = page.entries.length + page.skippedCount === 0;
    next = (await visit(page)) && !isEmpty && page.channel.nextPageUrl;
  }
  return isCutOff ? CUT_OFF : undefined;
}
