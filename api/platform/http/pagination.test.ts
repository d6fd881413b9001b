import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { openSite } from '../../../tests/support/api.ts';

/** Pairs of members share a millisecond, so that pages have to break ties. */
const member = (number) => ({
  id: String(number).padStart(3, '0'),
  handle: `m${number}`,
  name: 'Member',
  email: `m${number}@example.org`,
  password_hash: '',
  role: 'user',
  email_verified: 1,
  created_at: 1_900_000_000_000 + Math.floor(number / 2),
});

async function listOf(length) {
  const { db, guest } = await openSite();
  const members = Array.from({ length }, (_, index) => member(index + 1));
  await db.insertInto('users').values(members).execute();
  async function page(cursor = '', limit = 3) {
    const { body } = await guest.get(`/api/users?limit=${limit}&cursor=${cursor}`);
    return { ...body, numbers: body.data.map(({ id }) => Number(id)) };
  }
  return { db, guest, page };
}

test('a visitor pages to the end of a list and back', async () => {
  const { page } = await listOf(7);
  const first = await page();
  const second = await page(first.next_cursor);
  const third = await page(second.next_cursor);

  expect(first).toMatchObject({ numbers: [7, 6, 5], previous_cursor: null });
  expect(second.numbers).toEqual([4, 3, 2]);
  expect(third).toMatchObject({ numbers: [1], next_cursor: null });
  expect(await page(third.previous_cursor)).toEqual(second);
  expect(await page(second.previous_cursor)).toEqual(first);
});

test('rows that come and go meanwhile shift nothing', async () => {
  const { db, page } = await listOf(6);
  const { next_cursor } = await page();
  await db.insertInto('users').values(member(7)).execute();
  await db.deleteFrom('users').where('handle', '=', 'm4').execute();

  expect(await page(next_cursor)).toMatchObject({ numbers: [3, 2, 1], next_cursor: null });
});

test('a page has 20 rows unless asked, and never more than 100', async () => {
  const { guest, page } = await listOf(101);
  expect((await page('', '')).data).toHaveLength(20);
  expect((await page('', 5000)).data).toHaveLength(100);
  expect((await guest.get('/api/users?limit=0')).status).toBe(422);
});

test('any cursor gives a page or a refusal', async () => {
  const { guest } = await listOf(3);
  const cursor = fc.oneof(
    fc.string(),
    fc.stringMatching(/^(older|newer)_-?[09]{1,20}_[0-9a-z]{0,42}$/, { size: 'medium' }),
  );
  const list = fc.constantFrom('users', 'programs', 'episodes');
  await fc.assert(
    fc.property(list, cursor, async (name, cursor) => {
      const { status } = await guest.get(`/api/${name}?${new URLSearchParams({ cursor })}`);
      expect(status).toBeOneOf([200, 422]);
    }),
    { seed: 1, examples: [['episodes', 'older_-9999999999999999_0']] },
  );
});
