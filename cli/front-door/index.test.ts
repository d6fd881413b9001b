import { once } from 'node:events';
import { describe, expect, test, vi } from 'vitest';
import { parseConfig } from '../../api/platform/config.ts';
import { API_LINKS, openFrontDoor, serveOnLoopback } from '../../tests/support/api-server.ts';
import { captureLog, createEpisode, openSite, registrationOf } from '../../tests/support/api.ts';
import { wavFile } from '../../tests/support/audio.ts';
import { remoteApi } from './api-link.ts';
import { frontDoor } from './index.ts';

/** Stands in for the site. Given `?call=`, it makes that API call as a page would. */
async function pages(request, response, { fetchApi }) {
  const call = new URL(request.url, 'http://localhost').searchParams.get('call');
  if (call) await fetchApi(call, { method: 'HEAD' });
  response.end('A page');
}

/** Notes for each file that is being sent whether it was read to its end, and closed. */
function watchFiles(storage, beforeOpening?) {
  const { pieces } = storage;
  const opened = [];
  vi.spyOn(storage, 'pieces').mockImplementation(async function* (key, range) {
    await beforeOpening?.();
    const file = (opened[opened.length] = {});
    try {
      yield* pieces(key, range);
      file.ended = true;
    } finally {
      file.closed = true;
    }
  });
  return opened;
}

describe.each(API_LINKS)('with the API %s', (link) => {
  async function openStation(settings, fields) {
    const site = await openSite(settings);
    const episode = await createEpisode(await site.member('ada'), fields);
    return { site, episode, ...(await openFrontDoor(site, { link, pages })) };
  }

  test('one port serves pages, calls, feeds and audio, and compresses only text', async () => {
    const { guest, episode } = await openStation();
    const brotli = { 'accept-encoding': 'br' };

    expect(await guest.get(`/programs/${episode.program_id}`)).toMatchObject({
      text: 'A page',
      headers: { 'x-content-type-options': 'nosniff', 'referrer-policy': 'same-origin' },
    });
    expect((await guest.get('/api/health')).body).toEqual({ status: 'ok' });
    expect((await guest.get('/sitemap.xml')).text).toContain('<urlset');
    expect(await guest.get(`/programs/${episode.program_id}/feed.xml`, brotli)).toMatchObject({
      text: expect.stringContaining('<title>Pilot</title>'),
      headers: { 'content-encoding': 'br' },
    });
    expect((await guest.head(episode.audio_path)).headers['content-length']).toBe('32599');
    const piece = await guest.get(episode.audio_path, { ...brotli, range: 'bytes=0-1999' });
    expect([piece.status, piece.headers['content-length']]).toEqual([206, '2000']);
  });

  test('a browser signs in through it', async () => {
    const site = await openSite();
    await site.member('ada');
    const { guest } = await openFrontDoor(site, { link });
    const csrf = { cookie: 'XSRF-TOKEN=same', 'x-xsrf-token': 'same' };
    const { headers } = await guest.post('/api/login', registrationOf('ada'), csrf);

    const cookie = headers['set-cookie'].split(';')[0];
    expect((await guest.get('/api/user', { cookie })).body.user_id).toBe('ada');
  });

  test.each([
    ['', '127.0.0.1'],
    ['127.0.0.9', '127.0.0.1'],
    ['127.0.0.1', '127.0.0.3'],
    ['127.0.0.1, 127.0.0.3/32', '127.0.0.2'],
  ])('TRUSTED_PROXIES="%s" makes the visitor %s', async (TRUSTED_PROXIES, visitor) => {
    const { site, guest, episode } = await openStation({ TRUSTED_PROXIES });
    const seen = [];
    site.platform.events.on('audio-request', ({ clientAddress }) => seen.push(clientAddress));
    const forwarded = { 'x-forwarded-for': '127.0.0.2, 127.0.0.3' };

    await guest.head(episode.audio_path, forwarded);
    await guest.get(`/page?call=${episode.audio_path}`, forwarded);
    expect(seen).toEqual([visitor, visitor]);
  });

  test('the request log holds no token', async () => {
    const site = await openSite();
    const { guest } = await openFrontDoor(site, { link, pages });
    site.logged.length = 0;
    await guest.get('/setup?token=SECRET');
    await guest.get('/login?next=/reset-password/SECRET', { cookie: 'auth-token=SECRET' });
    await guest.get('/reset-password/SECRET', { authorization: 'Bearer SECRET' });

    await expect
      .poll(() => site.logged.map(({ path }) => path), { timeout: 20_000 })
      .toEqual(['/setup', '/login', '/reset-password/…']);
    expect(JSON.stringify(site.logged)).not.toContain('SECRET');
  });

  test('a listener who leaves mid-download has their file closed', async () => {
    const { site, episode, begin } = await openStation({}, { audio: wavFile({ seconds: 200 }) });
    const opened = watchFiles(site.platform.storage);
    const request = begin('GET', episode.audio_path, {}).end();
    await once(request, 'response');
    request.destroy();

    await expect.poll(() => opened, { timeout: 20_000 }).toEqual([{ closed: true }]);
  });

  test('so has one who leaves before the first byte', async () => {
    const { site, episode, begin } = await openStation({}, { audio: wavFile({ seconds: 20 }) });
    const opened = watchFiles(site.platform.storage, async () => {
      site.logged.length = 0;
      request.destroy();
      await vi.waitUntil(() => site.logged.length === (link === 'local' ? 1 : 2), 20_000);
    });
    const request = begin('GET', episode.audio_path, {}).end();

    await expect.poll(() => opened, { timeout: 20_000 }).toEqual([{ closed: true }]);
  });
});

test('a visitor is told when the API at API_URL fails to answer', async () => {
  const { log, logged } = captureLog();
  const api = remoteApi(await serveOnLoopback((request) => request.socket.destroy()), log);
  const url = await serveOnLoopback(frontDoor({ config: parseConfig({}), log, api }));

  expect(await (await fetch(`${url}/api/health`)).json()).toMatchObject({
    status: 502,
    detail: 'The API cannot be reached. Try again in a moment.',
  });
  expect(logged[0].msg).toContain('The API at API_URL cannot be reached');
});
