import type { Page } from '@playwright/test';
import { makeNextBuild } from '../support/next-build.ts';
import { expectWorker, test } from './app-fixtures.ts';
import { actAs, expect, expectSound, press, publish } from './fixtures.ts';

const runningScript = (page: Page) => page.locator('html').getAttribute('data-entry');

/** Longer than an idle page takes to reload. */
const waitAWhile = (page: Page) => page.clock.runFor(5000);

const expectNewBuild = (page: Page) =>
  expect(async () => {
    await page.clock.fastForward(1000);
    expect(await runningScript(page)).toMatch(/-next\.js$/);
  }).toPass({ intervals: [50], timeout: 30_000 });

test('an update waits in each tab for what it would harm, and the old page works until then', async ({
  context,
  page,
  member,
  station,
}) => {
  using next = makeNextBuild();
  const episode = await publish(member, { title: 'Night Ferry', seconds: 90 });
  await actAs(page, member);
  await context.clock.install();
  const [writer, idle] = [await context.newPage(), await context.newPage()];
  await page.goto(`/episodes/${episode.id}`);
  await expectWorker(page);
  await writer.goto('/posts/create');
  await writer.locator('astro-island:not([ssr])').getByLabel('Title').fill('Half a thou');
  await idle.goto('/posts');
  await press(page, /^Play/);
  await expectSound(page);
  const oldScript = await runningScript(page);

  await station.restart(next.main);
  await context.clock.fastForward('01:00:01');
  await expectNewBuild(idle);

  await test.step("the old build's scripts are still served", async () => {
    const response = await fetch(station.origin + oldScript);
    expect(response.status).toBe(200);
    expect(response.headers.get('cache-control')).toBe('public, max-age=31536000, immutable');
  });

  await test.step('the listener moves among pages of the new build', async () => {
    await page.getByRole('link', { name: 'Posts' }).click();
    await expect(page).toHaveURL('/posts');
    await page.goBack();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Night Ferry');
    await expect(page.locator('astro-island[ssr]')).toHaveCount(0);
    await page.goForward();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Posts');
    await waitAWhile(page);
    await expectSound(page);
    expect(await runningScript(page)).toBe(oldScript);
  });

  await page.locator('#audio').evaluate((audio: HTMLAudioElement) => (audio.currentTime = 89.5));
  await expectNewBuild(page);

  await expect(writer.getByLabel('Title')).toHaveValue('Half a thou');
  expect(await runningScript(writer)).toBe(oldScript);
  await writer.getByLabel('Title').clear();
  await expectNewBuild(writer);
});
