import { XMLParser } from 'fast-xml-parser';
import { picture } from '../support/api-content.ts';
import { m4aFile, mp3File } from '../support/audio.ts';
import { freePort } from '../support/free-port.ts';
import { PASSWORD, startServer } from '../support/server.ts';
import { expect, expectSound, fileOf, fillIn, press, test } from './fixtures.ts';

const DEPLOYMENTS = {
  async 'one process'() {
    const server = await startServer();
    return { web: server, api: server };
  },
  async 'the API in its own process'() {
    const PORT = String(await freePort());
    const settings = { SITE_URL: `http://127.0.0.1:${PORT}`, TRUSTED_PROXIES: 'loopback' };
    const api = await startServer(settings, ['--role', 'api,worker']);
    return { api, web: await startServer({ PORT, API_URL: api.origin }) };
  },
};

for (const [deployment, start] of Object.entries(DEPLOYMENTS)) {
  test(
    `a creator publishes, a stranger listens and an app subscribes, with ${deployment}`,
    { tag: deployment === 'one process' ? [] : '@slow' },
    async ({ page, stranger }) => {
      const { web, api } = await start();
      try {
        await test.step('the set-up link leads straight to the first upload', async () => {
          await page.goto(/http\S+\/setup\S+/.exec(api.output())?.[0] ?? '');
          await fillIn(page, {
            'Site name': 'Tide Radio',
            'Your name': 'Sample Host',
            Handle: 'host',
            'E-mail address': 'host@example.org',
            Password: PASSWORD,
          });
          await press(page, 'Create my site');
          await page
            .getByLabel('Audio file')
            .setInputFiles(
              fileOf('memo.m4a', m4aFile({ seconds: 8, moov: 'last', title: 'A memo' })),
            );
          await fillIn(page, { 'Program name': 'Voice Notes' });
          await expect(page.getByLabel('Title')).toHaveValue('A memo');
          await press(page, 'Publish episode');
          await press(page, 'Play: A memo');
          await expectSound(page);
        });

        await test.step('signs out and in again', async () => {
          await page.getByLabel('Account').click();
          await press(page, 'Sign out');
          await fillIn(page, { 'E-mail address': 'host@example.org', Password: PASSWORD });
          await press(page, 'Sign in');
        });

        const audio = await mp3File({ seconds: 30 });
        await test.step('makes a program and uploads an episode', async () => {
          await page.getByRole('link', { name: 'Studio' }).click();
          await page.getByRole('link', { name: 'New program' }).click();
          await fillIn(page, { Title: 'Morning Tide', Description: 'News from the quay.' });
          await page
            .getByLabel('Cover file')
            .setInputFiles(fileOf('cover.png', await picture(800).png().toBuffer()));
          await page.getByLabel('Genre').selectOption('News');
          await press(page, 'Create program');

          await page.getByRole('link', { name: 'Upload an episode' }).click();
          await page.getByLabel('Audio file').setInputFiles(fileOf('first.mp3', audio));
          await expect(page.getByText('Uploaded · MP3 · 0:30')).toBeVisible();
          await fillIn(page, {
            Title: 'High Water',
            'Show notes': 'With **tide** tables.',
            Season: '1',
            'Episode number': '2',
          });
          await press(page, 'Publish episode');
          await expect(page.getByText('Your episode is published')).toBeVisible();
        });

        await test.step('a stranger on a phone opens the link and hears it', async () => {
          await stranger.goto(page.url());
          await expect(stranger).toHaveTitle('High Water · Tide Radio');
          await expect(stranger.locator('.prose strong')).toHaveText('tide');
          await stranger.getByRole('button', { name: 'Play: High Water' }).tap();
          await expectSound(stranger);
          await expect(stranger.getByRole('region', { name: 'Player' })).toContainText(
            'Morning Tide',
          );
        });

        await test.step('an app finds the feed and gets the same bytes', async () => {
          const feedUrl = await stranger
            .locator('link[type="application/rss+xml"]')
            .getAttribute('href');
          const xml = await (await fetch(feedUrl ?? '')).text();
          const { channel } = new XMLParser({ ignoreAttributes: false }).parse(xml).rss;
          expect(channel).toMatchObject({
            title: 'Morning Tide',
            'itunes:category': { '@_text': 'News' },
            item: {
              title: 'High Water',
              'itunes:season': 1,
              'itunes:episode': 2,
              'itunes:duration': 30,
            },
          });
          const enclosure = await fetch(channel.item.enclosure['@_url']);
          expect(audio.equals(Buffer.from(await enclosure.arrayBuffer()))).toBe(true);
        });
        await stranger.close();
        await page.close();
      } finally {
        expect([await web.stop(), await api.stop()]).toEqual([0, 0]);
      }
    },
  );
}

test('the site says so when its API is away, and signs out only those who ask', async ({
  page,
}) => {
  const apiPort = String(await freePort());
  const web = await startServer({ API_URL: `http://127.0.0.1:${apiPort}` });
  await page.context().addCookies([{ name: 'auth-token', value: 'kept', url: web.origin }]);
  const response = await page.goto(web.origin);
  const logout = await fetch(`${web.origin}/logout`, {
    method: 'POST',
    redirect: 'manual',
    headers: { cookie: 'auth-token=kept; XSRF-TOKEN=same' },
    body: new URLSearchParams({ _csrf: 'same' }),
  });

  expect(logout.headers.getSetCookie()).toEqual(['auth-token=; Max-Age=0; Path=/']);

  expect(response?.status()).toBe(502);
  await expect(page.getByRole('heading', { name: 'Internal Server Error' })).toBeVisible();
  await expect(page.getByText('The site is not answering')).toBeVisible();
  expect(await page.context().cookies()).toMatchObject([{ name: 'auth-token', value: 'kept' }]);

  const api = await startServer({ PORT: apiPort });
  await page.getByRole('link', { name: 'Try again' }).click();
  await expect(page.getByRole('heading', { name: 'This site is not set up yet' })).toBeVisible();
  await Promise.all([web.stop(), api.stop()]);
});
