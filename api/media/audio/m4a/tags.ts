import type { AudioTags } from '../prepared-audio.ts';
import { cleanTags } from '../tags.ts';
import type { Box } from './boxes.ts';
import { readM4aChapters } from './chapters.ts';

const MAX_VALUE_BYTES = 64 * 1024;
const WANTED = ['©nam', 'ldes', 'desc', '©des', '©cmt', 'tvsn', 'tves', 'trkn'];
const UTF16 = 2;

/**
 * Reads the iTunes-style item list. music-metadata keeps only the low byte of a track number, so
 * that episode 300 becomes 44, and loads every sample table on its way to the tags.
 */
export function readM4aTags(moov: Box): AudioTags {
  const values = new Map<string, { type: number; bytes: Buffer }>();
  for (const item of itemsOf(moov)) {
    const data = WANTED.includes(item.type) && item.find('data');
    if (!data || data.end < data.bodyStart + 8) continue;
    const start = data.bodyStart + 8;
    const bytes = moov.file.bytes(start, Math.min(data.end - start, MAX_VALUE_BYTES));
    values.set(item.type, { type: data.flags, bytes });
  }

  const text = (name: string) => {
    const value = values.get(name);
    const encoding = value?.type === UTF16 ? 'utf-16be' : 'utf-8';
    return new TextDecoder(encoding).decode(value?.bytes).trim();
  };
  const integer = (name: string, start = 0, end = 4) =>
    values
      .get(name)
      ?.bytes.subarray(start, end)
      .reduce((sum, byte) => sum * 256 + byte, 0);
  return cleanTags({
    title: text('©nam'),
    description: text('ldes') || text('desc') || text('©des') || text('©cmt'),
    season: integer('tvsn'),
    number: integer('tves') || integer('trkn', 2),
    chapters: readM4aChapters(moov),
  });
}

function itemsOf(moov: Box): Iterable<Box> {
  const meta = moov.find('udta', 'meta') ?? moov.find('meta');
  // ISO puts a version before the children of `meta`; QuickTime does not.
  const offset = meta?.text(4) === 'hdlr' ? 0 : 4;
  const list = meta?.children(offset).find((box) => box.type === 'ilst');
  return list?.children() ?? [];
}
