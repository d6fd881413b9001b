import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { globalAgent, request } from 'node:http';
import { parse } from 'node:path';
import { chromium, expect as expectOnPage } from '@playwright/test';
import { expect, onTestFinished, test } from 'vitest';
import { HOUR_MS } from '../../../api/platform/units.ts';
import { expectSound, press, publish } from '../../browser/fixtures.ts';
import { AGENTS } from '../../support/agents.ts';
import { openCountedSite, SECOND } from '../../support/analytics.ts';
import { API_LINKS, openFrontDoor, serveOnLoopback } from '../../support/api-server.ts';
import { createEpisode, passTime } from '../../support/api.ts';
import { id3Tag, mp3File } from '../../support/audio.ts';
import { LAUNCH_OPTIONS } from '../../support/browser.ts';
import { eventually } from '../../support/live.ts';
import { ADMIN, startServer } from '../../support/server.ts';

const { apple, overcast } = AGENTS;

/** Passes requests on to the store under the store's name, unless `intercept` answers them. */
const openCdn = (store, intercept?) =>
  serveOnLoopback(({ url, headers: { range } }, response) => {
    if (intercept?.(response)) return;
    const asking = request(store.origin + url, { headers: range ? { range } : {} }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    asking.on('error', () => response.destroy()).end();
    response.on('close', () => asking.destroy());
  });

export function testDelivery(getStore) {
  const openDelivering = (settings = { S3_PUBLIC_URL: getStore().origin }) =>
    openCountedSite(120, { ...getStore().settingsUnder(randomUUID()), ...settings });

  test.each([
    ['S3_PUBLIC_URL', (store) => store.origin],
    ['S3_CDN_URL', openCdn],
  ])('with %s a listener fetches the audio there, whole or by range', async (name, open) => {
    const origin = await open(getStore());
    const { site, episode } = await openDelivering({ [name]: origin });
    const mp3 = await mp3File({ seconds: 120 });
    const { status, headers } = await site.guest.get(episode.audio_path);
    expect([status, headers['cache-control']]).toEqual([302, 'private, no-store']);
    expect(new URL(headers.location).origin).toBe(origin);

    const whole = await fetch(headers.location);
    expect(whole.headers.get('content-type')).toBe('audio/mpeg');
    expect(whole.headers.get('cache-control')).toBe('max-age=3600');
    expect(mp3.equals(await whole.bytes())).toBe(true);
    const part = await fetch(headers.location, { headers: { range: 'bytes=100-199' } });
    expect(Buffer.from(await part.bytes())).toEqual(mp3.subarray(100, 200));
    expect((await fetch(headers.location.replace(/\?.*/, ''))).status).toBe(403);
  });

  test('an address that was given out two hours ago no longer works', async () => {
    const { site, episode } = await openDelivering();
    passTime(-2 * HOUR_MS);
    const link = site.platform.storage.linkTo(
      `audio/${parse(episode.audio_path).name}`,
      'audio/mpeg',
    );
    expect((await fetch(link)).status).toBe(403);
  });

  test('the site itself answers HEAD, its own validators, a tail and a draft', async () => {
    const { site, ada, episode } = await openDelivering();
    const { guest } = site;
    const { status, headers } = await guest.head(episode.audio_path);
    expect([status, headers['content-type']]).toEqual([200, 'audio/mpeg']);
    const statusWith = async (sent) => (await guest.get(episode.audio_path, sent)).status;
    expect(await statusWith({ 'if-none-match': headers.etag })).toBe(304);
    expect(await statusWith({ range: 'bytes=5-9', 'if-range': headers.etag })).toBe(206);
    expect(await statusWith({ range: 'bytes=99999999-' })).toBe(416);

    const sound = await mp3File({ seconds: 2 });
    const audio = Buffer.concat([id3Tag([['PRIV', Buffer.alloc(100_000)]]), sound]);
    const { id } = await createEpisode(ada, { audio });
    await site.worker.drain();
    const { play_path } = (await guest.get(`/api/episodes/${id}`)).body;
    const tail = await guest.get(play_path);
    expect([tail.status, tail.bytes.equals(sound)]).toEqual([200, true]);

    const draft = await createEpisode(ada, { status: 'draft' });
    expect((await guest.get(draft.audio_path)).status).toBe(404);
    expect((await ada.get(draft.audio_path)).status).toBe(200);
  });

  test('a redirected request counts as the bytes that it asks for', async () => {
    const { episode, fetchAs, numbersOf } = await openDelivering();
    const seconds = (from, to) => ({ range: `bytes=${from * SECOND}-${to * SECOND}` });
    for (const [address, agent, options] of [
      // Three downloads.
      ['192.0.2.1', apple],
      ['192.0.2.1', apple],
      ['192.0.2.2', apple, { range: 'bytes=0-' }],
      ['192.0.2.3', overcast, seconds(0, 30)],
      ['192.0.2.3', overcast, seconds(30, 61)],
      // And none.
      ['192.0.2.4', apple, { range: 'bytes=0-1' }],
      ['192.0.2.5', apple, { ...seconds(0, 40), 'if-range': '"of the store"' }],
      ['192.0.2.6', 'curl/8.5.0'],
    ]) {
      expect((await fetchAs(address, agent, episode, options)).status).toBe(302);
    }
    expect((await numbersOf(episode)).downloads).toBe(3);
  });

  test.each(API_LINKS)(
    'an abandoned download frees its connection to the store (%s API)',
    async (link) => {
      // More than the buffers on the way can hold.
      const { site, episode } = await openCountedSite(2400, getStore().settingsUnder(randomUUID()));
      const { hostname: host, port } = new URL(getStore().origin);
      const connections = () => globalAgent.sockets[globalAgent.getName({ host, port })] ?? [];
      const download = (await openFrontDoor(site, { link }))
        .begin('GET', episode.audio_path, {})
        .end();
      const [response] = await once(download, 'response');
      await once(response, 'readable');
      expect(connections()).toHaveLength(1);
      const [connection] = connections();

      download.destroy();

      await eventually(() => expect(connection.destroyed).toBe(true));
      expect(connection.bytesRead).toBeLessThan(episode.audio_size_bytes);
      await eventually(() => expect(connections()).toHaveLength(0));
    },
  );

  test('a browser plays from the CDN, outlives its address, embeds and downloads', async () => {
    const cdn = { asked: 0, hasExpired: false, open: [] };
    const S3_CDN_URL = await openCdn(getStore(), (response) => {
      cdn.asked += 1;
      cdn.open.push(response);
      if (cdn.hasExpired) response.writeHead(403).end();
      return cdn.hasExpired;
    });
    const site = await startServer({
      ...ADMIN,
      ...getStore().settingsUnder('browser'),
      S3_CDN_URL,
    });
    onTestFinished(() => site.stop('SIGKILL'));
    // Longer than a browser reads ahead.
    const episode = await publish(await site.addMember(), { title: 'Ferry', seconds: 2400 });
    const browser = await chromium.launch(LAUNCH_OPTIONS);
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ baseURL: site.origin });

    await page.goto(`/episodes/${episode.id}`);
    await press(page, /^Play/);
    await expectSound(page);
    expect(cdn.asked).toBeGreaterThan(0);

    // Only asking the site again gives an address that works.
    cdn.hasExpired = true;
    for (const response of cdn.open) response.destroy();
    const renewed = page.waitForRequest((asked) => asked.url().endsWith(episode.audio_path));
    await page.getByRole('slider', { name: 'Position' }).first().fill('2300');
    await renewed;
    cdn.hasExpired = false;
    await expectSound(page, 2300);

    await page.goto(`/embed/episodes/${episode.id}`);
    await press(page, /^Play/);
    await expectSound(page);

    await page.goto('/browse/episodes');
    await press(page, /^Download .*Ferry/);
    const done = page.getByRole('button', { name: 'Download saved. Remove: Ferry' });
    await expectOnPage(done).toBeVisible({ timeout: 30_000 });
  }, 120_000);
}
