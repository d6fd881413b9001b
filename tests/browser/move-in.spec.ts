import { once } from 'node:events';
import { createServer } from 'node:http';
import { bodyOf } from '../support/api-caller.ts';
import { mp3File } from '../support/audio.ts';
import { item, rss } from '../support/rss.ts';
import { ADMIN } from '../support/server.ts';
import { actAs, expect, press, test } from './fixtures.ts';

test('a show is copied, a failed episode retried, and the cut-over made', async ({
  page,
  site,
}) => {
  const files = new Map<string, string | Buffer>();
  const host = createServer(({ url }, response) => response.end(files.get(url))).unref();
  await once(host.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${host.address().port}`;
  const audio = await mp3File({ seconds: 2 });
  const items = ['Ebb', 'Flood'].map((title) => item({ title, url: `${origin}/${title}` }));
  files.set('/feed', rss({ items })).set('/Ebb', audio).set('/Flood', '<html>Try later</html>');
  const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
  const { id } = bodyOf(await admin.post('/api/podcasts', { feed_url: `${origin}/feed` }));

  await actAs(page, admin);
  await page.goto(`/programs/${id}/move-in`);
  await expect(page.getByText('This site has no public https address')).toBeVisible();
  await press(page, 'Start copying');
  await expect(page.getByText('This file is a web page, not audio.')).toBeVisible();

  files.set('/Flood', audio);
  await press(page, 'Retry Flood');
  await expect(page.getByText('2 of 2 episodes copied')).toBeVisible();
  await press(page, 'Cut over');
  await expect(page.getByText('This show is hosted here now.')).toBeVisible();
  await press(page, 'Check the redirect');
  await expect(page.getByText('The old address does not redirect yet')).toBeVisible();
  host.close();
});
