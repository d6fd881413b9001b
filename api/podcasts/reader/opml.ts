import { decodeDocument } from './decode.ts';
import { MAX_OPML_FEEDS, UnreadableError } from './feed.ts';
import { type Tag, tagsOf } from './markup.ts';
import { address, label } from './values.ts';
import { wrongKind } from './wrong-kind.ts';

const WANTED = 'an OPML list of feeds';
// Both "feed://host" and "feed:https://host" are in use.
const APP_SCHEME = /^(?:feed|itpc|pcast|podcast|rss)(s?):(?:\/\/)?(https?:\/\/)?/i;

/** What is no web address stays as it was written, so that its import can say so. */
function feedAddress(attributes: Tag['attributes']): string | null {
  const isFeed = /^(rss|atom|podcast)$/i.test(attributes.get('type')?.trim() ?? '');
  const written = attributes.get('xmlurl') ?? (isFeed ? attributes.get('url') : undefined);
  const forTheWeb = written
    ?.trim()
    .replace(APP_SCHEME, (_, secure: string, inner?: string) => inner ?? `http${secure}://`)
    .replace(/^(?:\/\/)?(?=[\w-]+\.[\w.-]+(?::\d+)?(?:\/|$))/, 'http://');
  return address(forTheWeb) ?? label(written);
}

export function readOpml(bytes: Uint8Array): { url: string; title: string | null }[] {
  const text = decodeDocument(bytes, null, WANTED);
  const feeds = new Map<string, { url: string; title: string | null }>();
  let isOpml = false;
  let isCutOff = false;

  for (const { name, kind, attributes } of tagsOf(text)) {
    if (name === 'opml' || name === 'body') isCutOff = kind === 'open';
    isOpml ||= name === 'opml' || name === 'outline';
    const url = name === 'outline' ? feedAddress(attributes) : null;
    if (!url) continue;
    const key = URL.parse(url)?.href ?? url;
    if (feeds.has(key)) continue;
    if (feeds.size === MAX_OPML_FEEDS) {
      const limit = MAX_OPML_FEEDS.toLocaleString('en');
      throw new UnreadableError(`The list has more than ${limit} feeds. Split it into parts.`);
    }
    feeds.set(key, { url, title: label(attributes.get('title')) ?? label(attributes.get('text')) });
  }

  if (!isOpml) throw wrongKind(text, WANTED);
  if (isCutOff) throw new UnreadableError('The list is cut off before its end. Export it again.');
  if (!feeds.size) throw new UnreadableError('The list has no outline with a feed address.');
  return [...feeds.values()];
}
