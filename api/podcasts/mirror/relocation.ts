// A feed that has moved. Its new address counts only once it has given a feed.
import type { Platform } from '../../platform/index.ts';
import { quote } from '../../platform/quote.ts';
import { changeContent } from '../../site/index.ts';
import { addressKey, findListed, isOwnFeed, rememberAddresses } from '../addresses.ts';
import { fetchFeed, isFeedFault, type FeedPage } from '../fetching/fetch-feed.ts';
import type { FeedChannel } from '../reader/feed.ts';

/** Many feeds name their own address as the new one. */
export const announcedAddress = (url: string, { newFeedUrl }: FeedChannel) =>
  newFeedUrl && addressKey(newFeedUrl) !== addressKey(url) ? newFeedUrl : undefined;

/** The feed at the address that the channel announces, or else why we stay where we are. */
export async function followAnnouncement(
  platform: Platform,
  url: string,
  channel: FeedChannel,
  signal?: AbortSignal,
): Promise<{ page?: FeedPage; fault?: string }> {
  const address = announcedAddress(url, channel);
  if (!address || isOwnFeed(platform.config.siteUrl, new URL(address))) return {};
  const stay = (cause: string) => ({ fault: `The feed names a new address, ${address}. ${cause}` });
  try {
    const page = await fetchFeed(platform, address, signal);
    const pointsBack = [page.url, page.channel.newFeedUrl].some(
      (next) => next && addressKey(next) === addressKey(url),
    );
    if (!pointsBack && page.entries.length > 0) return { page };
    await page[Symbol.asyncDispose]();
    return pointsBack ? {} : stay('It has no episodes yet.');
  } catch (error) {
    if (!isFeedFault(error)) throw error;
    return stay(error.message);
  }
}

/** Gives the reason if the address cannot be taken over. */
export const moveAddress = ({ db }: Platform, id: string, url: string) =>
  changeContent(db, async (trx) => {
    const listed = await findListed(trx, url);
    if (listed && listed.id !== id) {
      return `The feed has moved to ${url}, which is listed here already as ${quote(listed.title)}.`;
    }
    await rememberAddresses(trx, id, [url]);
    await trx.updateTable('podcasts').set({ feed_url: url }).where('id', '=', id).execute();
    return undefined;
  });
