import { expect, test } from 'vitest';
import { formatBytes, formatDuration } from './format.ts';

test('durations read as people say them', () => {
  expect([0.2, 59, 59.6, 754, 3590, 3840].map(formatDuration)).toEqual([
    '1 sec',
    '59 sec',
    '1 min',
    '13 min',
    '1 hr',
    '1 hr 4 min',
  ]);
});

test('sizes take the largest unit that fits', () => {
  expect([0, 1536, 411_341, 5 * 2 ** 20, 2 ** 31].map(formatBytes)).toEqual([
    '0 kB',
    '1.5 kB',
    '402 kB',
    '5 MB',
    '2 GB',
  ]);
});
