import { createHash } from 'node:crypto';
import type { Page } from '@playwright/test';
import { bodyOf } from '../support/api-caller.ts';
import { mp3File } from '../support/audio.ts';
import { episodesOf, item, openFeedHost, registerFeed, rss } from '../support/feed-host.ts';
import { ADMIN, until } from '../support/server.ts';
import { expectWorker, test as testAlone } from './app-fixtures.ts';
import { actAs, expect, expectSound, press, publish, test } from './fixtures.ts';

test.use({ serviceWorkers: 'allow' });

const sha256 = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

const expectDownloaded = (page: Page, title: string) =>
  expect(page.getByRole('button', { name: `Download saved. Remove: ${title}` })).toBeVisible();

async function keptHash(page: Page, id: string) {
  await expectWorker(page);
  return page.evaluate(async (address) => {
    const hash = await crypto.subtle.digest('SHA-256', await (await fetch(address)).arrayBuffer());
    return [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, '0')).join('');
  }, `/api/episodes/${id}/audio?downloaded`);
}

const keptCaches = (page: Page) =>
  page.evaluate(async () => (await caches.keys()).filter((name) => name.startsWith('download:')));

async function expectFirstPiece(page: Page, id: string) {
  const pieces = (key: string) => JSON.parse(localStorage.getItem(key))?.part?.pieces ?? 0;
  await expect
    .poll(() => page.evaluate(pieces, `download:${id}`), { intervals: [20] })
    .toBeGreaterThan(0);
}

testAlone(
  'downloads open cold with the server stopped, play, seek and are removed @slow',
  async ({ page, context, member, station }) => {
    const ferry = await publish(member, { title: 'Night Ferry', seconds: 600 });
    await publish(member, { title: 'Low Tide', seconds: 20 });
    const chapters = [
      { title: 'Boarding', start_seconds: 0 },
      { title: 'Landfall', start_seconds: 480 },
    ];
    bodyOf(await member.post(`/api/episodes/${ferry.id}/chapters`, { chapters }));
    await page.goto('/browse/episodes');
    await press(page, 'Download 9.2 MB: Night Ferry');
    await page.setViewportSize({ width: 390, height: 844 });
    await press(page, 'More: Low Tide');
    await press(page, /^Download 3\d\d\.?\d? kB$/);
    await page.getByRole('link', { name: 'Night Ferry' }).click();
    await expectDownloaded(page, 'Low Tide');
    await expectWorker(page);
    await page.evaluate(() => caches.delete('pictures'));
    await page.close();
    await station.halt();

    const cold = await context.newPage();
    await (await context.newCDPSession(cold)).send('Network.clearBrowserCache');
    await cold.goto('/downloads');
    await expect(cold.getByText('2 episodes')).toBeVisible();
    await expect(cold.getByText('9.5 MB used')).toBeVisible();
    await expect(cold.locator('main li img').last()).not.toHaveJSProperty('naturalWidth', 0);
    await press(cold, 'Play: Night Ferry');
    await expectSound(cold);
    // Sound must run on across the end of the worker's first answer, 4 MB in.
    for (const seconds of [261, 500]) {
      await cold.getByRole('slider', { name: 'Position' }).fill(String(seconds));
      await expectSound(cold, seconds === 261 ? 262.2 : seconds);
    }
    await expect(cold.getByText('Landfall').first()).toBeVisible();

    const questions: string[] = [];
    cold.on('dialog', (dialog) => {
      questions.push(dialog.message());
      void dialog.accept();
    });
    await press(cold, 'Remove: Low Tide');
    await expect.poll(() => keptCaches(cold)).toEqual([`download:${ferry.id}`]);
    await press(cold, 'Remove all');
    await expect(cold.getByRole('heading', { name: 'Nothing downloaded yet' })).toBeVisible();
    await expect.poll(() => keptCaches(cold)).toEqual([]);
    expect(questions).toEqual([
      'Remove “\u2068Low Tide\u2069” from this device?',
      'Remove all downloads from this device?',
    ]);
  },
);

test('it carries on after a drop, and in a new tab', async ({ page, context, member, link }) => {
  const episode = await publish(member, { title: 'Tunnel', seconds: 300 });
  const ranges: (string | undefined)[] = [];
  context.on('request', (request) => {
    if (request.url().endsWith(episode.audio_path)) ranges.push(request.headers().range);
  });
  await page.goto(`${link.origin}/downloads`);
  await expectWorker(page);
  await page.goto(`${link.origin}/episodes/${episode.id}`);
  link.limitTo(800_000);
  await press(page, /^Download .*: Tunnel/);
  await expectFirstPiece(page, episode.id);
  link.cut();
  await expect(page.getByRole('button', { name: 'Download waiting. Cancel' })).toBeVisible();
  link.mend();
  await expect(page.getByRole('button', { name: /^Downloading \d+%\. Cancel/ })).toBeVisible();
  await page.close();

  link.limitTo(Infinity);
  const next = await context.newPage();
  await next.goto(`${link.origin}/episodes/${episode.id}`);
  await expectDownloaded(next, 'Tunnel');
  const resumed = expect.stringMatching(/^bytes=[1-9]\d{5,}-$/);
  expect(ranges).toEqual([undefined, resumed, resumed]);
  const { bytes } = await member.get(episode.audio_path);
  expect(await keptHash(next, episode.id)).toBe(sha256(bytes));
});

test("a guest's taps wait for a script that failed to come, and count once", async ({
  page,
  member,
}) => {
  const episode = await publish(member, { title: 'Cutting', seconds: 2 });
  await page.route(/\/_astro\/app\./, (route) => route.abort());
  await page.goto(`/episodes/${episode.id}`);
  await press(page, /^Download .*: Cutting/);
  await expect(page.getByText('Waiting for a connection')).toBeVisible();
  await press(page, /^Download .*: Cutting/);
  await page.unrouteAll();
  await expectDownloaded(page, 'Cutting');
});

test('More says when its script cannot come, and works once it can', async ({ page, member }) => {
  const episode = await publish(member, { title: 'Siding', seconds: 2 });
  await page.route(/\/_astro\/app\./, (route) => route.abort());
  await page.goto(`/programs/${episode.program_id}`);
  await press(page, 'More: Siding');
  await expect(page.getByText('No connection. Try again.')).toBeVisible();
  await page.unrouteAll();
  await press(page, 'More: Siding');
  await expect(page.getByRole('button', { name: 'Add to queue' })).toBeVisible();
});

test('a full quota, like a cancel, leaves no half file', async ({ page, member, link }) => {
  const episode = await publish(member, { title: 'Heavy', seconds: 300 });
  await page.goto(`${link.origin}/downloads`);
  await expectWorker(page);
  await page.goto(`${link.origin}/episodes/${episode.id}`);
  link.limitTo(800_000);
  await press(page, /^Download .*: Heavy/);
  await expectFirstPiece(page, episode.id);
  await press(page, /^Downloading \d+%\. Cancel: Heavy/);
  await expect.poll(() => keptCaches(page)).toEqual([]);

  // The room runs out on the way, when the estimate at the start is no help.
  await press(page, /^Download .*: Heavy/);
  await expectFirstPiece(page, episode.id);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: link.origin, quotaSize: 1 });
  await expect(page.getByRole('button', { name: 'Download failed. Try again' })).toBeVisible();
  expect(await keptCaches(page)).toEqual([]);
  link.limitTo(Infinity);
  await page.getByRole('link', { name: 'Downloads' }).click();
  await expect(page.getByRole('main')).toContainText(
    'There is not enough room on this device for this episode (4.6 MB).',
  );

  await devtools.send('Storage.overrideQuotaForOrigin', { origin: link.origin });
  await press(page, 'Download again: Heavy');
  await expect(page.getByText('1 episode')).toBeVisible();
});

test('an outside episode that changes on the way is not spliced, and plays with its host gone', async ({
  page,
  site,
}) => {
  const [first, second] = await Promise.all(
    [440, 660].map((toneHz) => mp3File({ seconds: 60, toneHz })),
  );
  const host = await openFeedHost();
  const headers = { etag: '"same"', 'content-length': first.length };
  const url = host.serve('/far.mp3', (_, response) =>
    response.writeHead(200, headers).write(first.subarray(0, 600_000)),
  );
  const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
  const feed = host.serve('/feed.xml', rss({ items: [item({ title: 'Far Shore', url })] }));
  const { program_id } = await registerFeed(admin, feed);
  const [{ id }] = await episodesOf(admin, program_id);

  await page.goto(`/episodes/${id}`);
  await press(page, /^Download.*: Far Shore/);
  await expect.poll(() => host.requestsFor('/far.mp3').length).toBe(1);
  await expect
    .poll(() => page.evaluate(async () => Boolean(await caches.match('/downloads/pieces/0'))))
    .toBe(true);
  // Other bytes under the same length and validator, as when an advert is swapped.
  host.serve('/far.mp3', ({ headers: { range } }, response) => {
    const from = Number(/\d+/.exec(range ?? '0')[0]);
    response.writeHead(range ? 206 : 200, {
      ...headers,
      'content-length': second.length - from,
      'content-range': `bytes ${from}-${second.length - 1}/${second.length}`,
    });
    response.end(second.subarray(from));
  });
  host.requestsFor('/far.mp3')[0].socket.destroy();
  await expectDownloaded(page, 'Far Shore');
  const ranges = host.requestsFor('/far.mp3').map((request) => request.headers.range);
  expect(ranges).toEqual([undefined, 'bytes=520192-', 'bytes=0-4095', undefined]);
  host.close();

  expect(await keptHash(page, id)).toBe(sha256(second));
  await press(page, 'Play: Far Shore');
  await expectSound(page);
  await admin.delete(`/api/podcasts/${program_id}`);
});

test('with no worker, Download saves the plain file', async ({ page, member }) => {
  const episode = await publish(member, { title: 'Plain', seconds: 2 });
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await page.goto(`/episodes/${episode.id}`);
  await expect(page.getByRole('button', { name: /^Download/ })).toHaveCount(0);
  const saving = page.waitForEvent('download');
  await page.getByRole('link', { name: /^Download/ }).click();
  expect((await saving).suggestedFilename()).toBe('Plain.mp3');
});

testAlone(
  "a member's download has a whole page offline, though never opened",
  async ({ page, context, member, station }) => {
    const episode = await publish(member, {
      title: 'Unseen',
      seconds: 2,
      description: 'Tide tables',
    });
    await actAs(page, member);
    await page.goto('/browse/episodes');
    await expectWorker(page);
    await press(page, /^Download .*: Unseen$/);
    await expectDownloaded(page, 'Unseen');
    await station.halt();

    await (await context.newCDPSession(page)).send('Network.clearBrowserCache');
    await page.goto(`/episodes/${episode.id}`);
    await expect(page.getByText('Tide tables')).toBeVisible();
    await expect(page.locator('main astro-island').first()).toBeAttached();
    await expect(page.locator('main astro-island[ssr]')).toHaveCount(0);
  },
);

testAlone.describe('with ffmpeg', () => {
  testAlone.use({ stationSettings: { FFMPEG_PATH: 'ffmpeg' } });

  testAlone(
    'data saver downloads the small rendition, which plays with the server stopped @slow',
    async ({ page, member, station }) => {
      const { id } = await publish(member, { title: 'Lean', seconds: 20 });
      const small = await until(
        'the rendition',
        async () => bodyOf(await member.get(`/api/episodes/${id}`)).data_saver,
      );
      const { bytes } = await member.get(small.path);
      await page.goto(`/episodes/${id}`);
      await expect(page.getByRole('button', { name: /^Download 3\d\d\.?\d? kB/ })).toBeVisible();
      await page.getByLabel('Appearance').click();
      await page.getByRole('switch', { name: 'Data saver' }).check();
      await page.keyboard.press('Escape');

      await press(page, /^Download \d\d\d?\.?\d? kB: Lean/);
      await expectDownloaded(page, 'Lean');
      expect(await keptHash(page, id)).toBe(sha256(bytes));
      await station.halt();
      await press(page, 'Play: Lean');
      await expectSound(page);
    },
  );
});
