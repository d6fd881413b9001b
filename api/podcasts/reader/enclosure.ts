import type { Element } from './element.ts';
import type { FeedItem } from './feed.ts';
import { integer, line } from './values.ts';

const TYPES = new Map([
  ['mp3', 'audio/mpeg'],
  ['mp2', 'audio/mpeg'],
  ['m4a', 'audio/mp4'],
  ['m4b', 'audio/mp4'],
  ['aac', 'audio/aac'],
  ['ogg', 'audio/ogg'],
  ['oga', 'audio/ogg'],
  ['opus', 'audio/ogg'],
  ['flac', 'audio/flac'],
  ['wav', 'audio/wav'],
  ['aif', 'audio/aiff'],
  ['aiff', 'audio/aiff'],
  ['wma', 'audio/x-ms-wma'],
]);
const NOT_AUDIO = /^(image\/|video\/(ogg|webm)|application\/(pdf|epub|zip|x-bittorrent))/;

const UNSTATED = /^(\w+\/octet-stream)?$/;

function extensionOf(url: string): string {
  // A download script may have the file's name only in its query.
  const { pathname, search } = new URL(url);
  const extension = /\.(\w+)\/?$/.exec(pathname)?.[1]?.toLowerCase() ?? '';
  const isScript = /^(php|aspx?|cgi|)$/.test(extension);
  const named = isScript ? /\.(\w{3,4})(?:&|$)/.exec(search)?.[1]?.toLowerCase() : extension;
  return named ?? '';
}

function audioType(item: Element, element: Element, url: string): string | undefined {
  const type = line(element.attribute('type') ?? element.attribute('enc:type')) ?? '';
  const essence = /^[\w/.+-]{0,100}/.exec(type.toLowerCase())?.[0] ?? '';
  if (/^audio\/\w/.test(essence)) return essence;
  if (NOT_AUDIO.test(essence)) return undefined;
  const isCalledAudio = essence === 'audio' || element.attribute('medium') === 'audio';
  const extension = extensionOf(url);
  // Where nothing says what an enclosure is, a duration shows that it plays.
  const isTimed = element.name === 'enclosure' && item.line('itunes:duration') !== null;
  const isLikelyAudio = isTimed && !extension && UNSTATED.test(essence);
  return (
    TYPES.get(extension) ??
    TYPES.get(essence.replace(/^application\/(x-)?/, '')) ??
    (isCalledAudio || isLikelyAudio ? 'audio/mpeg' : undefined)
  );
}

export const linksOf = (parent: Element, rel: string) =>
  parent
    .all('atom:link', 'link')
    .filter((link) => (link.attribute('rel') ?? 'alternate').trim().toLowerCase() === rel);

/** The item's first audio file, with the element that names it. */
export function findAudio(item: Element) {
  const candidates = [
    ...item.all('enclosure', 'enc:enclosure', 'atom:enclosure'),
    ...linksOf(item, 'enclosure'),
    ...[item, ...item.all('media:group')].flatMap((parent) => parent.all('media:content')),
  ];
  for (const element of candidates) {
    const url = element.address('url', 'href', 'rdf:resource', 'enc:url');
    const type = url && audioType(item, element, url);
    if (!url || !type) continue;
    const size = ['length', 'filesize', 'enc:length'].map((name) => element.attribute(name));
    const enclosure: FeedItem['enclosure'] = {
      url,
      type,
      sizeBytes: integer(size.find(Boolean), 1),
    };
    return { enclosure, element };
  }
  return null;
}
