import { type FeedItem, readFeed } from '../../api/podcasts/reader/index.ts';

export const FEED_URL = 'https://example.org/show/feed.xml';
export const AUDIO = '<enclosure url="https://example.org/1.mp3" type="audio/mpeg"/>';

export const rss = (channel: string, attributes = '') =>
  `<rss version="2.0" ${attributes}><channel>${channel}</channel></rss>`;

export const numberedItem = (number: number, tags = '') =>
  `<item><guid>${number}</guid>${tags}<enclosure url="/${number}.mp3"/></item>`;

export function read(document: string | Uint8Array, contentType: string | null = null) {
  const items: FeedItem[] = [];
  const bytes = typeof document === 'string' ? Buffer.from(document) : document;
  const summary = readFeed(bytes, { url: FEED_URL, contentType }, (item) => items.push(item));
  return { ...summary, items };
}

/** The episode that an item with these tags and some audio gives. */
export function itemWith(tags: string): FeedItem {
  const [item] = read(rss(`<item>${tags}${AUDIO}</item>`)).items;
  if (!item) throw new Error('The item was lost.');
  return item;
}
