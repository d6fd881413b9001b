import { formatClock } from '../format.ts';
import { parseStartTime } from '../player/time-link.ts';

/** Reads a typed start: "1:30", "1:02:03.5", "90" or "1m30s". */
export function readClock(typed: string): number | undefined {
  const text = typed.normalize('NFKC').replace(/\s/g, '').replace(',', '.');
  // "1.30" may mean a minute and a half or a second and a bit, and "1:75" is a slip.
  if (/^\d+\.|:(?:[6-9]\d|\d{3})/.test(text)) return undefined;
  const seconds = parseStartTime(text);
  return seconds === undefined ? undefined : Math.round(seconds * 1000) / 1000;
}

/** Keeps a fraction, so that saving does not move a chapter. */
export function writeClock(seconds: number): string {
  const ms = Math.round(seconds * 1000);
  return formatClock(ms / 1000) + String((ms % 1000) / 1000).slice(1);
}
