import { expect, test } from 'vitest';
import { airingsBetween, nextAirings } from './airings.ts';
import { arrangeWeek } from './slots.ts';

const slotsOf = (time_zone, weekday, ...hours) =>
  arrangeWeek(hours.map((span) => ({ weekday, start: span.slice(0, 5), end: span.slice(6) }))).map(
    (slot) => ({ ...slot, time_zone, program_id: 'program' }),
  );

const utc = (epochMs) => new Date(epochMs).toISOString().slice(5, 16).replace('T', ' ');
const next = (slots, from, limit) =>
  nextAirings(slots, Date.parse(from), limit).map(
    ({ startMs, endMs }) => `${utc(startMs)} to ${utc(endMs)}`,
  );

// Berlin skips 02:00 to 03:00 on 28 March 2027, and repeats it on 31 October.
const NIGHT = slotsOf('Europe/Berlin', 7, '01:00-02:15', '02:15-02:45', '02:45-04:00');

test('a skipped time means the jump, and a slot within the skipped hour misses that week', () => {
  expect(next(NIGHT, '2027-03-27', 4)).toEqual([
    '03-28 00:00 to 03-28 01:00',
    '03-28 01:00 to 03-28 02:00',
    '04-03 23:00 to 04-04 00:15',
    '04-04 00:15 to 04-04 00:45',
  ]);
  expect(next(slotsOf('Europe/Berlin', 7, '02:00-03:00'), '2027-03-22', 1)).toEqual([
    '04-04 00:00 to 04-04 01:00',
  ]);
});

test('a repeated time means its first pass, so nothing airs twice and no gap opens', () => {
  expect(next(NIGHT, '2027-10-30', 4)).toEqual([
    '10-30 23:00 to 10-31 00:15',
    '10-31 00:15 to 10-31 00:45',
    '10-31 00:45 to 10-31 03:00',
    '11-07 00:00 to 11-07 01:15',
  ]);
});

test.each([
  ['America/New_York', 7, '00:00-00:00', '2027-03-13', '03-14 05:00 to 03-15 04:00'],
  ['America/New_York', 7, '00:00-00:00', '2027-11-06', '11-07 04:00 to 11-08 05:00'],
  ['Australia/Lord_Howe', 6, '23:00-03:00', '2027-10-01', '10-02 12:30 to 10-02 16:00'],
  ['Asia/Kathmandu', 7, '23:00-01:00', '2027-01-03T19:00Z', '01-03 17:15 to 01-03 19:15'],
  ['Pacific/Kiritimati', 1, '00:00-01:00', '2027-01-01', '01-03 10:00 to 01-03 11:00'],
  ['Pacific/Pago_Pago', 7, '23:30-23:30', '2027-01-05T10:29Z', '01-04 10:30 to 01-05 10:30'],
])('in %s, day %i %s from %s airs %s', (zone, weekday, hours, from, expected) => {
  const slots = slotsOf(zone, weekday, hours);
  const [{ startMs, endMs }] = nextAirings(slots, Date.parse(from), 1);
  const countAt = (atMs) => airingsBetween(slots, atMs, atMs + 1).length;

  expect(next(slots, from, 1)).toEqual([expected]);
  expect([startMs - 1, startMs, endMs - 1, endMs].map(countAt)).toEqual([0, 1, 1, 0]);
});
