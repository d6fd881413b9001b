import { expect, test } from 'vitest';
import { formatAge } from './age.ts';

test.each([
  [-5, 'Just now'],
  [1, '1 minute ago'],
  [150, '2 hours ago'],
  [6 * 1440, '6 days ago'],
  [7 * 1440, undefined],
])('%i minutes old is %s', (minutes, expected) => {
  expect(formatAge(new Date(Date.now() - minutes * 60_000).toISOString())).toBe(expected);
});
