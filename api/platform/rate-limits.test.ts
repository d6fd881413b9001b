import { expect, test } from 'vitest';
import { openSite, setClock } from '../../tests/support/api.ts';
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

test('what is stored of a visitor is a hash, and another one the next day', async () => {
  const { platform, db } = await openSite();
  for (const time of ['2030-05-01T00:00Z', '2030-05-01T23:59Z', '2030-05-02T00:00Z']) {
    setClock(time);
    await spendAttempt(platform, { name: 'test', hits: 9, windowMs: 200_000_000 }, '127.0.0.2');
  }

  const rows = await db.selectFrom('rate_limits').selectAll().orderBy('resets_at').execute();
  expect(rows.map(({ hits }) => hits)).toEqual([2, 1]);
  expect(JSON.stringify(rows)).not.toContain('127.0.0.2');
});
