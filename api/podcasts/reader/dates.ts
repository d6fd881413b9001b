// Date.parse reads a date with no zone in the machine's own, and rolls 31 February into March.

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

// Where a name has several meanings, RFC 822's or the most common one.
const ZONES: [number, string][] = [
  [-10, 'hst'],
  [-9, 'akst'],
  [-8, 'pst akdt'],
  [-7, 'pdt mst'],
  [-6, 'mdt cst'],
  [-5, 'cdt est'],
  [-4, 'edt ast'],
  [-3.5, 'nst'],
  [-3, 'adt brt art'],
  [-2.5, 'ndt'],
  [1, 'cet met mez bst west wat'],
  [2, 'cest mest mesz eet sast cat'],
  [3, 'eest msk eat idt'],
  [5, 'pkt'],
  [5.5, 'ist'],
  [7, 'ict wib'],
  [8, 'hkt sgt pht awst'],
  [9, 'jst kst'],
  [9.5, 'acst'],
  [10, 'aest'],
  [10.5, 'acdt'],
  [11, 'aedt'],
  [12, 'nzst'],
  [13, 'nzdt'],
];
const ZONE_HOURS = new Map(
  ZONES.flatMap(([hours, names]) => names.split(' ').map((name) => [name, hours] as const)),
);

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

function readOffsetMinutes(text: string): number | null {
  const [, sign, hours, minutes = '0'] = OFFSET.exec(text) ?? [];
  if (!sign) return (ZONE_HOURS.get(/[a-z]+/.exec(text)?.[0] ?? '') ?? 0) * 60;
  if (Number(hours) > 14 || Number(minutes) > 59) return null;
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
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
  const day = readDay(before) ?? readDay(`${before} ${after.replace(OFFSET, '')}`);
  const clockMs = readClockMs(time ?? []);
  const offsetMinutes = readOffsetMinutes(after);
  if (!day || clockMs === null || offsetMinutes === null) return null;

  const [year, month, date] = day;
  const midnight = new Date(Date.UTC(year, month - 1, date));
  if (year < 1900 || year > 2200) return null;
  if (midnight.getUTCMonth() !== month - 1 || midnight.getUTCDate() !== date) return null;
  return midnight.getTime() + clockMs - offsetMinutes * 60_000 || null;
}
