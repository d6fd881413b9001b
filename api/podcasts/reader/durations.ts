import { MAX_INTEGER } from './values.ts';

const CLOCK = /^\d+(:\d+){0,2}(\.\d+)?$/;
// "1h 2m 3s", "45 min" and ISO 8601's "PT1H2M3S".
const UNITS =
  /^(?:pt)?(?:([\d.]+)h(?:ours?|rs?)?\.?)?(?:([\d.]+)m(?:inutes?|ins?)?\.?)?(?:([\d.]+)s(?:econds?|ecs?)?\.?)?$/;

function partsOf(text: string): (string | undefined)[] | undefined {
  if (CLOCK.test(text)) return text.split(':');
  // Editing programs add the frame as a fourth part.
  if (/^\d+(:\d\d){3}$/.test(text)) return text.split(':', 3);
  if (/^\d+:[\d:]+(h|min)$/.test(text)) return partsOf(text.replace(/h|min/, ''));
  return UNITS.exec(text)?.slice(1);
}

/** A position or length in seconds, with its fraction. */
export function readSeconds(written: string | null | undefined): number | null {
  if (!written || written.length > 64) return null;
  const text = written
    .toLowerCase()
    .replace(/,(?=\s)|\s/g, '')
    .replace(/^(\d+),(\d{3})$/, '$1$2')
    .replace(',', '.');
  const parts = partsOf(text);
  if (!parts?.some(Boolean)) return null;
  const seconds = parts.reduce((sum, part) => sum * 60 + Number(part ?? 0), 0);
  return seconds <= MAX_INTEGER ? seconds : null;
}

/** Whole seconds. Hosts write zero for a length that they do not know. */
export const readDuration = (text: string | undefined) =>
  Math.round(readSeconds(text?.trim()) ?? 0) || null;
