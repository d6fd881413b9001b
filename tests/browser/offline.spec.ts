import { expectWorker, test } from './app-fixtures.ts';
import { expect, expectSound, press, publish } from './fixtures.ts';

test('a visited page opens offline', async ({ page, member, station }) => {
  const episode = await publish(member, { title: 'Night Ferry', seconds: 20 });
  await page.goto(`/episodes/${episode.id}`);
  await press(page, /^Play/);
  await expectSound(page);
  await expectWorker(page);
  await expect
    .poll(() => page.evaluate(async () => Boolean(await caches.match(location.href))))
    .toBe(true);
  await station.halt();
  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Night Ferry');
  await page.goto('/posts');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('You are offline');
});
