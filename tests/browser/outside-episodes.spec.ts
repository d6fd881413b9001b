import { once } from 'node:events';
import { createServer } from 'node:http';
import { bodyOf } from '../support/api-caller.ts';
import { mp3File } from '../support/audio.ts';
import { openFlakyLink } from '../support/flaky-link.ts';
import { item, rss } from '../support/rss.ts';
import { ADMIN, until } from '../support/server.ts';
import {
  actAs,
  expect,
  expectSound,
  fillIn,
  hurryUntilVisible,
  position,
  press,
  test as base,
} from './fixtures.ts';

const VTT = `WEBVTT

00:00.000 --> 00:04.000
<v Ana>Welcome aboard.

01:30.000 --> 01:34.000
<v Bo>Mind the &lt;b&gt;tide.`;

/** A ten-minute episode whose feed says twenty seconds, on a host behind a link of its own. */
const test = base.extend({
  async outside({ site }, use) {
    const files = new Map([
      ['/pilot.mp3', await mp3File({ seconds: 600 })],
      ['/pilot.vtt', Buffer.from(VTT)],
    ]);
    const host = createServer(({ url, headers }, response) => {
      const file = files.get(url);
      if (!file) return response.writeHead(404).end();
      const from = Number(/\d+/.exec(headers.range ?? '0')[0]);
      const range = { 'content-range': `bytes ${from}-${file.length - 1}/${file.length}` };
      response.writeHead(headers.range ? 206 : 200, {
        ...range,
        'content-length': file.length - from,
      });
      response.end(file.subarray(from));
    });
    await once(host.listen(0, '127.0.0.1'), 'listening');
    const hostLink = await openFlakyLink(host.address().port);
    const tags = `<itunes:duration>20</itunes:duration><podcast:episode>0</podcast:episode>
      <description><![CDATA[<h2>Log</h2><p>Calm<br>seas</p>]]></description>
      <podcast:transcript url="${hostLink.origin}/pilot.vtt" type="text/vtt"/>`;
    const items = [item({ url: `${hostLink.origin}/pilot.mp3`, date: null, tags })];
    items.push(item({ title: 'Untimed', url: `${hostLink.origin}/untimed.mp3` }));
    files.set('/untimed.mp3', await mp3File({ seconds: 60 }));
    files.set('/feed.xml', Buffer.from(rss({ items })));

    const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
    const feed_url = `${hostLink.origin}/feed.xml`;
    const { program_id } = bodyOf(await admin.post('/api/podcasts', { feed_url }));
    const { data } = bodyOf(await admin.get(`/api/episodes?program_id=${program_id}`));
    const episode = data.find(({ title }) => title === 'Pilot');
    const path = `/episodes/${episode.id}`;
    await until(
      'the transcript',
      async () => bodyOf(await admin.get(`/api${path}/transcript`)).state === 'ready',
    );
    await use({ admin, episode, path, files, hostLink });
    await admin.delete(`/api/podcasts/${program_id}`);
    hostLink.close();
    host.close().closeAllConnections();
  },
});

test('a listener plays past a wrongly stated end, from a link and from the transcript', async ({
  page,
  outside,
}) => {
  await page.goto(`${outside.path}?t=200`);
  await expect(page.getByText('Ep. 0')).toBeVisible();
  await press(page, 'Play from 3:20: Pilot');
  await expectSound(page, 200);
  await expect(page.getByRole('slider', { name: 'Position' })).toHaveAttribute(
    'aria-valuetext',
    /of 10:00/,
  );

  await page.getByRole('link', { name: 'Transcript' }).click();
  await expect(page.getByText('Mind the <b>tide.')).toBeVisible();
  await press(page, 'Play from 1:30');
  await expect.poll(() => position(page)).toBeLessThan(120);
  await expectSound(page, 90);

  await page.reload();
  await press(page, /^Play from 1:\d\d: Pilot/);
  await expectSound(page, 90);
});

test('an episode with no stated length is not taken for live', async ({ page, outside }) => {
  await page.goto(outside.path);
  await press(page, 'Play: Untimed');
  await expectSound(page);
  await press(page, 'Forward 30 seconds');
  await expectSound(page, 30);
  await expect(page.getByRole('slider', { name: 'Position' })).toHaveAttribute(
    'aria-valuetext',
    /of 1:00/,
  );
});

test('it comes back after a tunnel, and says so when its file has gone', async ({
  page,
  link,
  outside,
}) => {
  const { path, hostLink, files } = outside;
  hostLink.limitTo(400_000);
  await page.clock.install();
  await page.goto(`${link.origin}${path}/transcript`);
  await press(page, 'Play from 0:00');
  await expectSound(page);
  const slider = page.getByRole('slider', { name: 'Position' });
  await slider.waitFor();
  for (const each of [link, hostLink]) each.cut();
  await slider.fill('500');
  await hurryUntilVisible(page.getByText('Reconnecting…'));
  hostLink.limitTo(Infinity);
  for (const each of [link, hostLink]) each.mend();
  await expectSound(page, 500);

  files.delete('/pilot.mp3');
  await page.reload();
  await press(page, /^Play.*: Pilot/);
  await hurryUntilVisible(page.getByText('Not available from its host'));
});

test('retitling it leaves its notes, date and number alone', async ({ page, outside }) => {
  const { admin, episode, path } = outside;
  await actAs(page, admin);
  await page.goto(`${path}/edit`, { waitUntil: 'networkidle' });
  await page.getByLabel('Episode number').focus();
  await fillIn(page, { Title: 'Maiden voyage' });
  await press(page, 'Save changes');
  await expect(page.getByRole('heading', { name: 'Maiden voyage', level: 1 })).toBeVisible();
  expect(bodyOf(await admin.get(`/api${path}`))).toMatchObject({
    description_html: episode.description_html,
    published_at: null,
    number: 0,
  });
});
