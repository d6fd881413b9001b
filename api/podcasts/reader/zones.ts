import { Temporal } from 'temporal-polyfill';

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

/** These leave it to the date whether it is summer time. */
const REGIONS = new Map([
  ['et', 'America/New_York'],
  ['ct', 'America/Chicago'],
  ['mt', 'America/Denver'],
  ['pt', 'America/Los_Angeles'],
]);

/** In lower case, such as "cest" or "europe/berlin". */
export const ZONE_NAME = /[a-z]+(?:\/[a-z][\w+-]*)*/;

/** The moment at which that zone's clocks show `wallMs`. An unknown zone counts as UTC. */
export function momentIn(name: string, wallMs: number): number {
  const region = name.includes('/') ? name : REGIONS.get(name);
  if (!region) return wallMs - (ZONE_HOURS.get(name) ?? 0) * 3_600_000;
  const wall = Temporal.Instant.fromEpochMilliseconds(wallMs).toZonedDateTimeISO('UTC');
  try {
    return wall.toPlainDateTime().toZonedDateTime(region).epochMilliseconds;
  } catch {
    return wallMs;
  }
}
