import { beforeEach, expect, test, vi } from 'vitest';
import { stubCaches } from '../../tests/support/device-stores.ts';

const URL = 'https://radio.example/posts';

function pageFor(visitor: string, { status = 200, isPublic = true } = {}) {
  const headers = { 'x-visitor': visitor, ...(isPublic && { 'x-keep-offline': '1' }) };
  const response = new Response(`<title>${visitor}`, { status, headers });
  return Object.defineProperty(response, 'url', { value: URL });
}

/** A worker that has just started. */
async function openCopies() {
  const stores = stubCaches();
  return { ...(await import('./copies.ts')), names: () => [...stores.keys()] };
}
beforeEach(() => void vi.resetModules());

test('a page that arrives after its member has left is not kept, but their next login is', async () => {
  const { noteAnswer, noteLeaving, names } = await openCopies();
  await noteAnswer(pageFor('ines'), 1);
  await noteLeaving('ines', 3);
  await noteAnswer(pageFor('ines'), 2);
  expect(names()).toEqual([]);
  await noteAnswer(pageFor('ines'), 4);
  expect(names()).toEqual(['member:pages:ines']);
});

test("answers that come together leave only the later visitor's copy", async () => {
  const { noteAnswer, copyOf, names } = await openCopies();
  await Promise.all([noteAnswer(pageFor('ines'), 1), noteAnswer(pageFor('guest'), 2)]);
  expect(names()).toEqual(['pages']);
  expect(await (await copyOf(URL)).text()).toBe('<meta name="saved-copy"><title>guest');
});

test('only a public page is kept, and only until it is gone', async () => {
  const { noteAnswer, copyOf } = await openCopies();
  await noteAnswer(pageFor('guest', { isPublic: false }), 1);
  expect(await copyOf(URL)).toBeUndefined();
  await noteAnswer(pageFor('guest'), 2);
  await noteAnswer(pageFor('guest', { status: 404 }), 3);
  expect(await copyOf(URL)).toBeUndefined();
});
