import { UnreadableError } from './feed.ts';
import { tagsOf } from './markup.ts';
import { address } from './values.ts';

const KINDS: [RegExp, string][] = [
  [/^(html|head|body|meta|script|div|h1|p)$/, 'a web page'],
  [/^opml$/, 'an OPML list of feeds'],
  [/(^|:)(rss|rdf|feed)$/, 'a single feed'],
];

function advertisedFeed(text: string, base: string | undefined): string | null {
  for (const { name, attributes } of tagsOf(text)) {
    if (name !== 'link' || !/(rss|atom)\+xml/i.test(attributes.get('type') ?? '')) continue;
    const url = address(attributes.get('href'), base);
    if (url) return url;
  }
  return null;
}

function kindOf(text: string): string {
  if (/^[{[]/.test(text)) return 'JSON';
  if (text.startsWith('#EXTM3U')) return 'a playlist';
  if (/^<!doctype html/i.test(text)) return 'a web page';
  const [root] = tagsOf(text);
  if (!root || !text.startsWith('<')) return 'plain text';
  const kind = KINDS.find(([pattern]) => pattern.test(root.name))?.[1];
  return kind ?? `an XML document that begins with <${root.name}>`;
}

export const isWebPage = (text: string) => kindOf(text) === 'a web page';

/** Says what a document is instead of what was wanted. */
export function wrongKind(text: string, wanted: string, base?: string): UnreadableError {
  const kind = kindOf(text);
  const feedUrl = base ? advertisedFeed(text, base) : null;
  const hint = feedUrl ? ` It names a feed, so try ${feedUrl}` : '';
  return new UnreadableError(`This is not ${wanted} but ${kind}.${hint}`);
}
