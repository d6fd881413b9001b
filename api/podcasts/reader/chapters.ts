import { decodeDocument } from './decode.ts';
import { readSeconds } from './durations.ts';
import type { Element } from './element.ts';
import { type FeedChapter, type Source, UnreadableError } from './feed.ts';
import { address, collect, label, line } from './values.ts';
import { wrongKind } from './wrong-kind.ts';

const WANTED = 'a chapters file';
const MAX_CHAPTERS = 1000;

/** A chapter's value by its name in Podcasting 2.0, in lower case. */
type Fields = (name: string) => string | undefined;

function readChapter(field: Fields, base: string): FeedChapter | null {
  const startSeconds = readSeconds(field('starttime'));
  if (startSeconds === null) return null;
  const endSeconds = readSeconds(field('endtime')) ?? 0;
  const title = label(field('title')) ?? '';
  return {
    startSeconds,
    endSeconds: endSeconds > startSeconds ? endSeconds : null,
    title,
    url: address(field('url'), base),
    imageUrl: address(field('img'), base),
    isListed: title !== '' && field('toc')?.trim().toLowerCase() !== 'false',
  };
}

/** Ascending. Of two with one start, the listed one or else the first is kept. */
const inOrder = (chapters: FeedChapter[]) =>
  chapters
    .sort((a, b) => a.startSeconds - b.startSeconds || Number(b.isListed) - Number(a.isListed))
    .filter((chapter, index) => chapter.startSeconds !== chapters[index - 1]?.startSeconds);

const PODLOVE_NAMES: Record<string, string> = { starttime: 'start', url: 'href', img: 'image' };

export function readInlineChapters(item: Element): FeedChapter[] {
  const tags = item.all('psc:chapters').flatMap((list) => list.all('psc:chapter'));
  return inOrder(
    collect(tags, MAX_CHAPTERS, (tag) =>
      readChapter((name) => tag.attribute(PODLOVE_NAMES[name] ?? name), tag.base),
    ),
  );
}

const membersOf = (value: unknown) =>
  new Map<string, unknown>(
    Object.entries(typeof value === 'object' ? (value ?? {}) : {}).map(([key, member]) => [
      key.toLowerCase(),
      member,
    ]),
  );

function fieldsOf(entry: unknown): Fields {
  const members = membersOf(entry);
  return (name) => {
    const value = members.get(name);
    if (typeof value === 'number' || typeof value === 'boolean') return String(value);
    return typeof value === 'string' ? value : undefined;
  };
}

function parseJson(text: string): unknown {
  if (text.startsWith('<')) throw wrongKind(text, WANTED);
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = line(error instanceof Error ? error.message : '') ?? 'no reason given';
    throw new UnreadableError(`The chapters file is not valid JSON: ${cause}`);
  }
}

/** Reads a Podcasting 2.0 chapters file, leaving out the entries that have no start. */
export function readChapters(bytes: Uint8Array, source: Source): FeedChapter[] {
  const json = parseJson(decodeDocument(bytes, source.contentType, WANTED));
  const entries = Array.isArray(json) ? json : membersOf(json).get('chapters');
  if (!Array.isArray(entries)) {
    throw new UnreadableError('The chapters file has no list named "chapters".');
  }
  const chapters = collect(entries, MAX_CHAPTERS, (entry) =>
    readChapter(fieldsOf(entry), source.url),
  );
  if (entries.length && !chapters.length) {
    throw new UnreadableError('No chapter in the file has a readable "startTime".');
  }
  return inOrder(chapters);
}
