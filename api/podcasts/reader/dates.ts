// Date.parse reads a date with no zone in the machine's own, and rolls 31 February into March.
import { momentIn, ZONE_NAME } from './zones.ts';

// English, German, French, Spanish, Italian, Portuguese and Dutch, without accents.
const MONTHS = [
  /^(jan|ene|gen)/,
  /^fe[bv]/,
  /^(mar|maa|maer|mrt|mrz)/,
  /^a[pbv]r/,
  /^(ma[yig]|mei)/,
  /^(jun|juin|giu)/,
  /^(jul|juil|lug)/,
  /^(aug|ago|aou)/,
  /^se[pt]/,
  /^(o[ckt]t|out)/,
  /^nov/,
  /^(de[cz]|dic)/,
];

const TIME = /(?<!\d)(\d{1,2}):(\d{1,2})(?::(\d{1,2})(?:[.,](\d+))?)?(?!\d)\s*(?:([ap])\.?m\b\.?)?/;
const OFFSET = /^\s*(?:[a-z]+\s*)?([+-])(\d{1,2}):?(\d\d)?(?!\d)/;

type Day = [year: number, month: number, day: number];

function fullYear(digits: string): number {
  const year = Number(digits);
  return digits.length > 2 ? year : year + (year < 70 ? 2000 : 1900);
}

function readDay(text: string): Day | null {
  const [first, second, third] = text.match(/\d+/g) ?? [];
  if (!first || !second) return null;
  // From the end, because a weekday can look like a month: "mar., 5 nov. 2024".
  const month = (text.match(/[a-z]{3,}/g) ?? [])
    .map((word) => MONTHS.findIndex((pattern) => pattern.test(word)) + 1)
    .findLast(Boolean);
  const isYearFirst = first.length === 4;
  if (month && isYearFirst) return [Number(first), month, Number(second)];
  if (month) return [fullYear(second), month, Number(first)];
  if (!third) return null;

  const [a, b] = [Number(first), Number(second)];
  if (isYearFirst) return [a, b, Number(third)];
  if (a > 12 || a === b || text.includes(`${first}.`)) return [fullYear(third), b, a];
  // 01/02/2024 could be either month.
  return b > 12 ? [fullYear(third), a, b] : null;
}

/** Takes a clock's reading to a moment, by the offset or else the zone that the text names. */
function applyZone(text: string, wallMs: number): number | null {
  const [, sign, hours, minutes = '0'] = OFFSET.exec(text) ?? [];
  if (!sign) return momentIn(ZONE_NAME.exec(text)?.[0] ?? '', wallMs);
  if (Number(hours) > 14 || Number(minutes) > 59) return null;
  return wallMs - (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

function readClockMs([, h = '0', m = '0', s = '0', fraction = '0', half]: string[]) {
  const [minute, second] = [Number(m), Number(s)];
  const hour = half && Number(h) <= 12 ? (Number(h) % 12) + (half === 'p' ? 12 : 0) : Number(h);
  const seconds = hour * 3600 + minute * 60 + second;
  if (minute > 59 || second > 60 || seconds > 86_400) return null;
  return seconds * 1000 + Number(fraction.padEnd(3, '0').slice(0, 3));
}

/** Milliseconds since 1970, or null for a date that is impossible, ambiguous or a placeholder. */
export function readDate(written: string): number | null {
  const text = written
    .trim()
    .slice(0, 100)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[−–]/g, '-')
    .replace(/^(\d{4})(\d\d)(\d\d)(?=t|$)/, '$1-$2-$3')
    .replace(/t(\d\d)(\d\d)(\d\d)/, 't$1:$2:$3');
  if (/^1\d{9}(\d{3})?$/.test(text)) return Number(text.padEnd(13, '0'));

  const time = TIME.exec(text);
  const before = text.slice(0, time?.index);
  const after = time ? text.slice(time.index + time[0].length) : '';
  // The year may follow the time: "Tue Mar 5 10:00:00 EST 2024".
  const rest = after.replace(OFFSET, '').replace(/[a-z]+\/[a-z]\S*/, '');
  const day = readDay(before) ?? readDay(`${before} ${rest}`);
  const clockMs = readClockMs(time ?? []);
  if (!day || clockMs === null) return null;

  const [year, month, date] = day;
  const midnight = new Date(Date.UTC(year, month - 1, date));
  if (year < 1900 || year > 2200) return null;
  if (midnight.getUTCMonth() !== month - 1 || midnight.getUTCDate() !== date) return null;
  const moment = applyZone(after, midnight.getTime() + clockMs);
  return moment === 0 ? null : moment;
}
