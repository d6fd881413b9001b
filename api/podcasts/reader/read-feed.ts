import { readChannel } from './channel.ts';
import { readExplicit } from './common-tags.ts';
import { decodeDocument } from './decode.ts';
import { walkDocument } from './document.ts';
import type { Element } from './element.ts';
import {
  type FeedItem,
  type FeedSummary,
  MAX_FEED_ITEMS,
  type Source,
  UnreadableError,
} from './feed.ts';
import { readItem } from './item.ts';
import { isWebPage, wrongKind } from './wrong-kind.ts';

const WANTED = 'a podcast feed';
const MAX_UNREAD_TAGS = 50;
const READ_IN_CHANNEL = /^podcast:(guid|locked|block|txt|funding|person)$/;
const READ_IN_ITEM = /^podcast:(chapters|transcript|person|season|episode)$/;

/** Hands each episode to `onItem` in the feed's order. It may still throw after some of them. */
export function readFeed(
  bytes: Uint8Array,
  source: Source,
  onItem: (item: FeedItem) => void,
): FeedSummary {
  const text = decodeDocument(bytes, source.contentType, WANTED);
  if (/^(\{|\[\s*[{"\]])/.test(text)) throw wrongKind(text, WANTED);

  const seen = new Set<string>();
  const unread = new Set<string>();
  let itemCount = 0;
  let skippedCount = 0;
  let isShowExplicit: boolean | undefined;

  function noteUnreadTags(parent: Element, read: RegExp) {
    for (const { name, writtenName } of parent.children) {
      if (!name.startsWith('podcast:') || read.test(name)) continue;
      if (unread.size < MAX_UNREAD_TAGS) unread.add(`podcast:${writtenName}`);
    }
  }

  const feed = walkDocument(text, source.url, (element, channel) => {
    if (++itemCount > MAX_FEED_ITEMS) {
      const limit = MAX_FEED_ITEMS.toLocaleString('en');
      throw new UnreadableError(`The feed has more than ${limit} items, which is the limit.`);
    }
    isShowExplicit ??= readExplicit(channel) ?? false;
    const item = readItem(element, isShowExplicit);
    if (!item) {
      skippedCount++;
      return;
    }

    const key = `${item.guid ?? ''}\n${item.enclosure.url}`;
    if (seen.has(key)) return;
    seen.add(key);
    noteUnreadTags(element, READ_IN_ITEM);
    onItem(item);
  });

  // A web page may hold a scrap of RDF, in a licence or a drawing.
  if (!feed || (!itemCount && isWebPage(text))) throw wrongKind(text, WANTED, source.url);
  if (!itemCount && feed.isCutOff) {
    throw new UnreadableError('The feed is cut off before the end of its first item.');
  }
  if (!itemCount && !feed.channel.children.length) {
    throw new UnreadableError('The feed is empty: it has no title and no items.');
  }
  noteUnreadTags(feed.channel, READ_IN_CHANNEL);
  const channel = readChannel(feed.channel, [...unread].sort());
  return { channel, skippedCount, isCutOff: feed.isCutOff };
}
