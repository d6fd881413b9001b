import { describe, expect, test, vi } from 'vitest';
import { API_LINKS, openFrontDoor } from '../../tests/support/api-server.ts';
import { createEpisode, openSite } from '../../tests/support/api.ts';

const MADE = /^[\da-f]{4}-[\da-f]{12}$/;

test.each([
  ['', 'from-the-proxy', MADE],
  ['loopback', 'from-the-proxy', /^from-the-proxy$/],
  ['loopback', '"><b>not an id', MADE],
  ['loopback', 'a'.repeat(129), MADE],
])('with TRUSTED_PROXIES="%s", the id %s becomes %s', async (TRUSTED_PROXIES, given, expected) => {
  const { guest } = await openFrontDoor(await openSite({ TRUSTED_PROXIES }));
  const { headers } = await guest.get('/api/site', { 'x-request-id': given });
  expect(headers['x-request-id']).toMatch(expected);
});

describe.each(API_LINKS)('with the API %s', (link) => {
  test('a failure has one id in the header, the problem and the log, and shows no cause', async () => {
    const site = await openSite();
    const { audio_path } = await createEpisode(await site.member());
    const pages = async (_request, response, { fetchApi }) =>
      response.end(await (await fetchApi(audio_path)).text());
    const { guest } = await openFrontDoor(site, { link, pages });
    vi.spyOn(site.platform.storage, 'pieces').mockReturnValue({
      next: () => Promise.reject(new Error('A secret cause')),
    });

    for (const path of [audio_path, '/page']) {
      const { headers, text } = await guest.get(path);
      const request_id = headers['x-request-id'];
      expect(request_id).toMatch(MADE);
      expect(JSON.parse(text)).toEqual({
        type: 'about:blank',
        title: 'Internal Server Error',
        status: 500,
        detail: 'Something went wrong on our side. Try again in a moment.',
        request_id,
      });
      for (const line of [{ level: 'error' }, { level: 'http', path }]) {
        await expect
          .poll(() => site.logged)
          .toContainEqual(expect.objectContaining({ ...line, request_id }));
      }
    }
  });
});
