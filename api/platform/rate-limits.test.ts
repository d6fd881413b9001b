import { expect, test } from 'vitest';
import { openSite } from '../../tests/support/api.ts';
import { spendAttempt } from './rate-limits.ts';

// The addresses are only labels: nothing connects to them.
test('an IPv6 network is one visitor, and so is an IPv4 address in either spelling', async () => {
  const { platform } = await openSite();
  const isAllowed = (address) =>
    spendAttempt(platform, { name: 'test', hits: 1, windowMs: 60_000 }, address).then(
      () => true,
      () => false,
    );

  expect(await isAllowed('2001:db8:0:1::1')).toBe(true);
  expect(await isAllowed('2001:DB8:0:1:aaaa:bbbb:cccc:dddd')).toBe(false);
  expect(await isAllowed('2001:db8:0:2::1')).toBe(true);
  expect(await isAllowed('::ffff:127.0.0.2')).toBe(true);
  expect(await isAllowed('127.0.0.2')).toBe(false);
  expect(await isAllowed('::ffff:127.0.0.3')).toBe(true);
});
