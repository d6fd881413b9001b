import type { IAudioMetadata, ICommonTagsResult } from 'music-metadata';
import type { AudioTags, FileChapter } from './prepared-audio.ts';

/** Tags are read into memory; text comes before the pictures that make them larger than this. */
export const MAX_TAG_BYTES = 16 * 1024 * 1024;
const MAX_TITLE_LENGTH = 200;
const MAX_DESCRIPTION_LENGTH = 10_000;
const MAX_NUMBER = 99_999;
export const MAX_FILE_CHAPTERS = 1000;
const CHAPTER_LINK = /^https?:\/\/\S{1,1990}$/i;

/** An ID3 `CHAP` frame, as music-metadata gives it. */
interface ChapterFrame {
  info: { startTime: number };
  frames: Map<string, unknown>;
}

// iTunes and others keep loudness and gap data in comments, as groups of hexadecimal digits.
const MACHINE_COMMENT = /^[0-9a-f]{8,}( +[0-9a-f]{8,})+$|^\d+$/i;
const MACHINE_DESCRIPTOR = /^(iTun|MusicMatch|Songs-DB|MediaMonkey|Catalog|ID3v1)/i;

/**
 * Reads tags from an excerpt of a file that holds only them. music-metadata is never given the
 * whole file: it keeps an M4A's sample tables in memory and gives up at the first flaw.
 */
export async function parseTags(excerpt: Buffer, mimeType: string): Promise<AudioTags> {
  // Loading takes longer than checking most files, so untagged ones skip it.
  const { parseBuffer } = await import('music-metadata');
  let metadata: Pick<IAudioMetadata, 'common' | 'native'> | undefined;
  try {
    metadata = await parseBuffer(excerpt, mimeType, {
      skipCovers: true,
      observer: (event) => (metadata = event.metadata),
    });
  } catch {
    // A broken tag must not cost the audio. The observer has kept what came before the flaw.
  }
  if (!metadata) return {};
  const { common, native } = metadata;
  const custom = (name: RegExp) =>
    Object.values(native)
      .flat()
      .find((tag) => name.test(tag.id))?.value;
  return cleanTags({
    title: common.title,
    description: descriptionOf(common, custom(/^TXXX:(description|comment)$/i)),
    season: common.tvSeason || custom(/:(tv|itunes)?season(number)?$/i),
    number: common.tvEpisode || custom(/:(tv|itunes)?episode(number)?$/i) || common.track.no,
    chapters: Object.values(native)
      .flat()
      .filter(({ id }) => id === 'CHAP')
      .map(({ value }) => chapterOf(value as ChapterFrame)),
  });
}

/** From the frame itself: the library's own list drops chapters that are nested or have no title. */
function chapterOf({ info, frames }: ChapterFrame): FileChapter {
  const link = frames.get('WXXX') as { url?: string } | undefined;
  return {
    start_seconds: info.startTime / 1000,
    title: cleanText(frames.get('TIT2'), MAX_TITLE_LENGTH),
    url: link?.url,
  };
}

/** In order, one to a moment, and each with a title. */
function cleanChapters(chapters: FileChapter[]): FileChapter[] {
  return chapters
    .map((chapter) => ({
      ...chapter,
      start_seconds: Math.round(chapter.start_seconds * 1000) / 1000,
    }))
    .filter(({ start_seconds }) => Number.isFinite(start_seconds))
    .sort((a, b) => a.start_seconds - b.start_seconds)
    .filter(({ start_seconds }, index, all) => start_seconds !== all[index + 1]?.start_seconds)
    .slice(0, MAX_FILE_CHAPTERS)
    .map(({ start_seconds, title, url }, index) => {
      const link = cleanText(url, Infinity);
      return {
        start_seconds,
        title: cleanText(title, MAX_TITLE_LENGTH).replace(/\s+/g, ' ') || `Chapter ${index + 1}`,
        ...(CHAPTER_LINK.test(link) && URL.canParse(link) && { url: link }),
      };
    });
}

/** ffmpeg writes comments as custom text frames. */
function descriptionOf(common: ICommonTagsResult, customText: unknown): string | undefined {
  const comments = (common.comment ?? [])
    .filter((comment) => !MACHINE_DESCRIPTOR.test(comment.descriptor ?? ''))
    .map((comment) => comment.text);
  return [common.longDescription, common.description, comments, customText, common.subtitle]
    .flat()
    .map((value) => cleanText(value, MAX_DESCRIPTION_LENGTH))
    .find((text) => text && !MACHINE_COMMENT.test(text));
}

/** Keeps only the values that the episode form can use, trimmed and bounded. */
export function cleanTags(
  raw: Partial<Record<keyof AudioTags, unknown>> & Pick<AudioTags, 'chapters'>,
): AudioTags {
  const chapters = cleanChapters(raw.chapters ?? []);
  const title = cleanText(raw.title, MAX_TITLE_LENGTH).replace(/\s+/g, ' ');
  const description = cleanText(raw.description, MAX_DESCRIPTION_LENGTH);
  const season = cleanNumber(raw.season);
  const number = cleanNumber(raw.number);
  return {
    ...(title && { title }),
    ...(description && !MACHINE_COMMENT.test(description) && { description }),
    ...(season && { season }),
    ...(number && { number }),
    ...(chapters.length > 0 && { chapters }),
  };
}

function cleanText(value: unknown, maxLength: number): string {
  if (typeof value !== 'string') return '';
  return value
    .trim()
    .slice(0, maxLength)
    .replace(/\r\n?/g, '\n')
    .replace(/(?![\n\t])[\p{Cc}\p{Cs}\ufeff\ufffe\uffff]/gu, '')
    .trim();
}

function cleanNumber(value: unknown): number | undefined {
  // Track numbers are often written "3/12".
  const number = typeof value === 'string' ? Number.parseInt(value, 10) : value;
  if (typeof number !== 'number' || !Number.isInteger(number)) return undefined;
  return number >= 1 && number <= MAX_NUMBER ? number : undefined;
}
