import type { Chapter } from '../../lib/api/calls/chapters.ts';
import { readClock, writeClock } from '../../lib/chapters/clock.ts';

/** A chapter as typed. The fields are named as the API names them in a refusal. */
export interface Row {
  key: number;
  start_seconds: string;
  title: string;
  url: string;
}

let lastKey = 0;

export const rowOf = ({ start_seconds, title, url }: Chapter): Row => ({
  key: ++lastKey,
  start_seconds: writeClock(start_seconds),
  title,
  url: url ?? '',
});

/** NaN for a start that cannot be read. */
export const startOf = (row: Row) => readClock(row.start_seconds) ?? NaN;

export const chapterOf = (row: Row): Chapter => ({
  start_seconds: startOf(row),
  title: row.title,
  url: row.url.trim(),
});
