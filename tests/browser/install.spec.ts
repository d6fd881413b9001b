import type { Page } from '@playwright/test';
import sharp from 'sharp';
import { expectApp } from './app-fixtures.ts';
import { actAs, expect, expectSound, press, publish, test } from './fixtures.ts';

const IPHONE = 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15';

const prompt = (page: Page) => page.getByRole('region', { name: 'Install Skywave' });

/** A headless browser never offers to install, so the test does. The app has come when it returns. */
async function offerInstall(page: Page) {
  await page.evaluate(() => {
    const offer = Object.assign(new Event('beforeinstallprompt', { cancelable: true }), {
      prompt: async () => void (document.title = 'Asked'),
      userChoice: Promise.resolve({ outcome: 'accepted' }),
    });
    dispatchEvent(offer);
  });
  await expectApp(page);
}

test('the manifest has icons of the stated sizes, and the worker is never cached', async ({
  request,
}) => {
  const manifest = await (await request.get('/manifest.webmanifest')).json();
  expect(manifest).toMatchObject({ name: 'Skywave', scope: '/', display: 'standalone' });
  const icons = [];
  for (const { src, sizes, purpose } of manifest.icons) {
    const { width, height } = await sharp(await (await request.get(src)).body()).metadata();
    icons.push(`${purpose} ${sizes} ${width}x${height}`);
  }
  expect(icons).toEqual(['any 192x192 192x192', 'any 512x512 512x512', 'maskable 512x512 512x512']);

  for (const path of ['/sw.js', '/offline'])
    expect((await request.get(path)).headers()['cache-control']).toBe('no-cache');
  expect((await request.get('/offline')).headers()['content-security-policy']).toContain(
    "frame-ancestors 'none'",
  );
});

test("the prompt follows the browser's offer, and a dismissal is remembered", async ({ page }) => {
  await page.goto('/');
  await offerInstall(page);
  await press(page, 'Install');
  await expect(page).toHaveTitle('Asked');
  await expect(prompt(page)).toBeHidden();

  await offerInstall(page);
  await expect(prompt(page)).toBeVisible();
  await page.evaluate(() => dispatchEvent(new Event('appinstalled')));
  await expect(prompt(page)).toBeHidden();

  await offerInstall(page);
  await page.getByRole('link', { name: 'Posts' }).first().click();
  await expect(page).toHaveURL('/posts');
  await press(page, 'Not now');
  await page.reload();
  await offerInstall(page);
  await expect(prompt(page)).toBeHidden();
  expect(await page.evaluate(() => localStorage.getItem('hide-install'))).toBe('true');
});

test('the installed app does not offer to install itself', async ({ page }) => {
  // A headless browser cannot be given a display mode.
  await page.addInitScript(() => {
    const ask = matchMedia;
    window.matchMedia = (query) => ask(query.replace('display-mode: standalone', 'min-width: 0'));
  });
  await page.goto('/');
  await offerInstall(page);
  await expect(prompt(page)).toBeHidden();
});

test("the prompt waits until it would not cover the page's Play button", async ({
  page,
  member,
}) => {
  await publish(member, { seconds: 1 });
  await page.setViewportSize({ width: 320, height: 568 });
  await page.goto('/');
  await offerInstall(page);
  await expect(page.locator('.install')).toBeAttached();
  await expect(prompt(page)).toBeHidden();
  await page.mouse.wheel(0, 600);
  await expect(prompt(page)).toBeVisible();
});

for (const [browser, token, steps] of [
  ['Safari', 'Version/18.0', 1],
  ['Chrome', 'CriOS/140.0', 0],
] as const) {
  test.describe(`${browser} on an iPhone`, () => {
    test.use({ userAgent: `${IPHONE} ${token} Mobile/15E148 Safari/604.1` });

    test(`gets ${steps ? 'the' : 'no'} steps, and no volume control`, async ({ page, member }) => {
      const episode = await publish(member, { seconds: 10 });
      await actAs(page, member);
      await page.goto(`/episodes/${episode.id}`);
      await press(page, /^Play/);
      await expectSound(page);
      await expect(page.getByRole('slider', { name: 'Position' }).first()).toBeVisible();
      await expect(page.getByRole('slider', { name: 'Volume' })).toBeHidden();
      await expect(prompt(page).getByText('Add to Home Screen')).toHaveCount(steps);
    });
  });
}
