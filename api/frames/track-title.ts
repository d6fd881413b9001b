import { oneLine } from '../platform/http/fields.ts';

const MAX_TITLE_LENGTH = 255;
// Only the start is tidied, since a tag can be as long as its sender likes.
const MAX_PART_LENGTH = 1024;

/** "Artist - Title", or whichever there is, as one printable line. */
export function trackTitle(...parts: string[]): string {
  return parts
    .map((part) => oneLine(part.slice(0, MAX_PART_LENGTH)))
    .filter(Boolean)
    .join(' - ')
    .slice(0, MAX_TITLE_LENGTH)
    .replace(/[\ud800-\udbff]$/, '') // half of a character that the cut went through
    .trimEnd();
}
