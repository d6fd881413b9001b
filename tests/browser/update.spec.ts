import type { Page } from '@playwright/test';
import { createProgram } from '../support/api-content.ts';
import { makeNextBuild } from '../support/next-build.ts';
import { expectApp, expectWorker, test } from './app-fixtures.ts';
import { actAs, expect, expectSound, press, publish } from './fixtures.ts';

const runningScript = (page: Page) => page.locator('html').getAttribute('data-entry');

/** Longer than an idle page takes to reload. */
const waitAWhile = (page: Page) => page.clock.runFor(5000);

const expectNewBuild = (page: Page) =>
  expect(async () => {
    await page.clock.fastForward(1000);
    expect(await runningScript(page)).toMatch(/-next\.js$/);
  }).toPass({ intervals: [50], timeout: 30_000 });

test('an update waits in each tab for what it would harm, and the old page works until then @slow', async ({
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
  const hardReloaded = await context.newPage();
  await hardReloaded.goto('/posts');
  const devTools = await context.newCDPSession(hardReloaded);
  await Promise.all([
    hardReloaded.waitForEvent('load'),
    devTools.send('Page.reload', { ignoreCache: true }),
  ]);
  await expectApp(hardReloaded);
  expect(await hardReloaded.evaluate(() => navigator.serviceWorker.controller)).toBeNull();
  await press(page, /^Play/);
  await expectSound(page);
  const oldScript = await runningScript(page);

  await station.restart(next.main);
  await context.clock.fastForward('01:00:01');
  await expectNewBuild(idle);
  await expectNewBuild(hardReloaded);

  await test.step("the old build's scripts are still served", async () => {
    const response = await fetch(station.origin + oldScript);
    expect(response.status).toBe(200);
    expect(response.headers.get('cache-control')).toBe('max-age=31536000, immutable');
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

test('an update waits for a broadcast from the browser to end @slow', async ({
  context,
  page,
  member,
  station,
}) => {
  using next = makeNextBuild();
  const program = await createProgram(member, { kind: 'radio' });
  const status = page.getByRole('region', { name: 'Status' });
  await actAs(page, member);
  await context.clock.install();
  const idle = await context.newPage();
  await page.goto(`/programs/${program.id}/studio`);
  await expectWorker(page);
  await idle.goto('/posts');
  await expectApp(idle);
  const oldScript = await runningScript(page);

  // Nothing is typed, since a half-filled form would hold the update by itself.
  await station.restart(next.main);
  await press(page, 'Turn on the input');
  await press(page, 'Go live');
  await expect(status).toContainText('On air');
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expectNewBuild(idle);
  await waitAWhile(page);
  await expect(status).toContainText('On air');
  expect(await runningScript(page)).toBe(oldScript);

  await press(page, 'End show');
  await press(page, 'End it now');
  await expectNewBuild(page);
});
