import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatClock } from '../format.ts';
import { parseStartTime } from './time-link.ts';

test.each([
  ['90', 90],
  ['90.5', 90.5],
  ['1:30', 90],
  ['1:02:03', 3723],
  ['90s', 90],
  ['2m', 120],
  ['1h2m3s', 3723],
  ['1m5', 65],
])('t=%s is %d seconds', (text, seconds) => {
  expect(parseStartTime(text)).toBe(seconds);
});

test.each([null, '', '-5', 'soon', '1:', '1e3', 'm'])('t=%j is no time', (text) => {
  expect(parseStartTime(text)).toBeUndefined();
});

test('any time that the player shows can be pasted into a link', () => {
  const property = fc.property(fc.nat(400_000), (seconds) => {
    expect(parseStartTime(formatClock(seconds))).toBe(seconds);
  });
  return fc.assert(property, { seed: 1 });
});
