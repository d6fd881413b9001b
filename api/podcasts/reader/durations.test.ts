import { expect, test } from 'vitest';
import { readDuration } from './durations.ts';

test.each([
  ['754', 754],
  ['754.6', 755],
  ['754,6', 755],
  ['1,754', 1754],
  ['12:34', 754],
  ['95:00', 5700],
  [' 01:02:03.25 ', 3723],
  ['1:2:3', 3723],
  ['01:02:03:12', 3723],
  ['45 min', 2700],
  ['1 hour, 2 minutes', 3720],
  ['PT1H2M3S', 3723],
  ['', null],
  ['00:00', null],
  ['-5', null],
  ['NaN:NaN', null],
  ['a while', null],
  ['99999999999', null],
])('a duration of %j is %j seconds', (text, seconds) => {
  expect(readDuration(text)).toBe(seconds);
});
