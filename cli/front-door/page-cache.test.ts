import { describe, expect, test } from 'vitest';
import { API_LINKS, openFrontDoor } from '../../tests/support/api-server.ts';
import { createEpisode, openSite } from '../../tests/support/api.ts';

/** Stands in for the site: a page that says who asked, and which rendering it is. */
function countingPages() {
  let renderings = 0;
  return async (request, response, { fetchApi, keepPage }) => {
    const site = await (await fetchApi('/api/site')).json();
    const query = new URL(request.url, 'http://localhost').searchParams;
    const text = `Rendering ${(renderings += 1)} for ${request.headers.cookie ?? 'a guest'}`;
    const page = await keepPage(new Response(text.padEnd(Number(query.get('bytes')))), {
      site,
      lifetimeMs: query.has('fleeting') ? 0 : undefined,
    });
    response.writeHead(page.status, Object.fromEntries(page.headers)).end(await page.bytes());
  };
}

async function openStation(link) {
  const site = await openSite();
  const ada = await site.member('ada');
  const episode = await createEpisode(ada);
  const { guest } = await openFrontDoor(site, { link, pages: countingPages() });
  const read = async (path, headers) => (await guest.get(path, headers)).text.trim();
  return { ada, episode, guest, read };
}

describe.each(API_LINKS)('with the API %s', (link) => {
  test('guests share a page until the next edit or like, and then share its renewal', async () => {
    const { ada, episode, read } = await openStation(link);
    const byCrowd = async () => [...new Set(await Promise.all([1, 2, 3, 4].map(() => read('/'))))];

    expect(await read('/')).toBe('Rendering 1 for a guest');
    expect(await byCrowd()).toEqual(['Rendering 1 for a guest']);
    await ada.post('/api/episodes/update', { id: episode.id, title: 'Edited' });
    expect(await byCrowd()).toEqual(['Rendering 2 for a guest']);
    await ada.post('/api/like', { episode_id: episode.id });
    expect(await byCrowd()).toEqual(['Rendering 3 for a guest']);
  });
});

test("a member neither gets a guest's page nor leaves theirs behind", async () => {
  const { read } = await openStation();
  const cookie = 'theme=dark; auth-token=ada';

  expect(await read('/', { cookie })).toBe(`Rendering 1 for ${cookie}`);
  expect(await read('/')).toBe('Rendering 2 for a guest');
  expect(await read('/', { cookie })).toBe(`Rendering 3 for ${cookie}`);
  expect(await read('/')).toBe('Rendering 2 for a guest');
});

test('a renewal that never ends holds nobody up', async () => {
  const site = await openSite();
  const [render, stuck] = [countingPages(), Promise.withResolvers()];
  const pages = (request, ...rest) =>
    request.headers['x-stuck'] ? stuck.resolve() : render(request, ...rest);
  const { guest, begin } = await openFrontDoor(site, { pages });
  await guest.get('/?fleeting');
  begin('GET', '/?fleeting', { 'x-stuck': 1 }).end();
  await stuck.promise;

  expect((await guest.get('/?fleeting')).text).toBe('Rendering 2 for a guest');
});

test('a page with a lifetime is rendered again after it', async () => {
  const { read } = await openStation();
  await read('/?fleeting');
  expect(await read('/?fleeting')).toBe('Rendering 2 for a guest');
});

test('a cached page comes in the encoding that is asked for, or not at all if it is held', async () => {
  const { guest } = await openStation();
  const { etag } = (await guest.get('/')).headers;

  for (const [accepted, encoding] of [
    ['gzip, deflate, br', 'br'],
    ['gzip, br;q=0', 'gzip'],
    ['identity', undefined],
  ]) {
    const { text, headers } = await guest.get('/', { 'accept-encoding': accepted });
    expect([text, headers['content-encoding']]).toEqual(['Rendering 1 for a guest', encoding]);
    expect(headers).toMatchObject({ etag, vary: 'Cookie, Accept-Encoding' });
  }
  expect(await guest.get('/', { 'if-none-match': etag })).toMatchObject({ status: 304, text: '' });
  expect(await guest.head('/')).toMatchObject({ status: 200, text: '' });
});

test('the cache is bounded: the pages read longest ago make room', async () => {
  const { guest, read } = await openStation();
  await read('/first');
  for (const page of [1, 2, 3]) {
    await guest.get(`/${page}?bytes=8000000`, { 'accept-encoding': 'identity' });
  }
  expect(await read('/first')).toBe('Rendering 5 for a guest');
});
