import { expect, test } from 'vitest';
import { bodyOf, openSite } from '../../tests/support/api.ts';
import { MINUTE_MS } from '../platform/units.ts';
import { FEW, STRETCH } from './hits.ts';

test('a common word is found in order, both ways, however far apart its matches lie', async () => {
  const { db, guest, worker } = await openSite();
  // The newest and the oldest match, and two in the middle.
  const total = 2 * STRETCH + 20;
  const isMatch = (number) =>
    number < FEW / 2 ||
    number >= total - FEW / 2 ||
    (number % 5 === 0 && number >= STRETCH && number < STRETCH + 10);
  const members = Array.from({ length: total }, (_, number) => ({
    id: String(number),
    handle: `m${number}`,
    name: isMatch(number) ? 'Harbour Pilot' : 'Member',
    email: `m${number}@example.org`,
    password_hash: '',
    role: 'user',
    email_verified: 1,
    created_at: number * MINUTE_MS,
  }));
  await db.insertInto('users').values(members).execute();
  await worker.drain();
  const page = async (cursor = '') =>
    bodyOf(await guest.get(`/api/search?q=harbour&limit=76&cursor=${cursor}`));

  const pages = [await page()];
  while (pages.at(-1).next_cursor) pages.push(await page(pages.at(-1).next_cursor));

  const found = pages.flatMap(({ data }) => data.map(({ id }) => Number(id)));
  expect(found).toEqual([...Array(total).keys()].filter(isMatch).toReversed());
  expect(found.slice(149, 153)).toEqual([1870, 1005, 1000, 149]);
  for (const index of [1, 2, 3]) {
    expect((await page(pages[index].previous_cursor)).data).toEqual(pages[index - 1].data);
  }
});
