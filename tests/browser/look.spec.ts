import type { Locator, Route } from '@playwright/test';
import { actAs, expect, press, publish, test } from './fixtures.ts';

const primary = (page) =>
  page.evaluate(() => getComputedStyle(document.documentElement).getPropertyValue('--primary'));

test('the theme follows the device until a choice is saved, and outlives navigation', async ({
  page,
}) => {
  await page.goto('/');
  expect(await primary(page)).toBe('#ff6b35');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(() => primary(page)).toBe('#ffb690');

  await page.getByLabel('Appearance').click();
  await page.getByLabel('Light', { exact: true }).check();
  await page.getByLabel('Blue').check();
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject({
    'theme-mode': 'light',
    'color-scheme': 'blue',
  });

  await page.getByRole('link', { name: 'People' }).click();
  await expect(page.getByRole('heading', { name: 'People' })).toBeVisible();
  expect(await primary(page)).toBe('#2563eb');
  await expect(page.getByLabel('Blue')).toBeChecked();
});

for (const [saved, expected] of [
  [{ 'theme-mode': 'dark', 'color-scheme': 'green' }, '#86e0a0'],
  [
    { 'theme-mode': 'sepia', 'color-scheme': '__proto__', player: '{"track":7', positions: 'null' },
    '#ff6b35',
  ],
] as const) {
  test(`${JSON.stringify(saved)} gives ${expected} before the body is parsed`, async ({ page }) => {
    await page.addInitScript((values) => {
      Object.assign(localStorage, values);
      new MutationObserver((_changes, observer) => {
        if (!document.body) return;
        Reflect.set(
          window,
          'firstPrimary',
          getComputedStyle(document.body).getPropertyValue('--primary'),
        );
        observer.disconnect();
      }).observe(document, { childList: true, subtree: true });
    }, saved);
    await page.goto('/');
    expect(await page.evaluate(() => Reflect.get(window, 'firstPrimary'))).toBe(expected);
  });
}

test('the app bar has its height, and the drawer folds to a rail and stays so', async ({
  page,
}) => {
  const width = async () =>
    (await page.getByRole('navigation', { name: 'Main' }).boundingBox())?.width;
  await page.goto('/');
  expect((await page.getByRole('banner').boundingBox()).height).toBe(64);
  expect(await width()).toBe(256);
  await press(page, 'Fold or unfold the menu');
  await page.reload();
  expect(await width()).toBe(56);
});

test("a program's small buttons share a line on a narrow phone, as do tabs", async ({
  page,
  site,
  member,
}) => {
  const linesOf = (controls: Locator) =>
    controls.evaluateAll((all) => new Set(all.map((one) => one.getBoundingClientRect().top)).size);
  const { program_id } = await publish(member, { seconds: 1 });
  await page.setViewportSize({ width: 320, height: 568 });
  await actAs(page, await site.addMember());
  await page.goto(`/programs/${program_id}`);
  expect(
    await linesOf(page.locator('.hero').getByRole('button', { name: /^(Follow|Share|Copy)/ })),
  ).toBe(1);
  for (const [name, path] of Object.entries({ Settings: '/settings', Studio: '/dashboard' })) {
    await page.goto(path);
    expect(await linesOf(page.getByRole('navigation', { name }).getByRole('link')), name).toBe(1);
  }
});

test('a menu closes once Tab has left it', async ({ page, member }) => {
  await page.goto(`/episodes/${(await publish(member)).id}`);
  for (const [opener, last] of [
    [page.getByLabel('Appearance'), page.getByRole('switch', { name: 'Data saver' })],
    [page.getByRole('button', { name: 'Share' }), page.getByRole('link', { name: 'Embed on a' })],
  ]) {
    await opener.press('Enter');
    await page.keyboard.press('Tab');
    await expect(last).toBeVisible();
    await last.press('Tab');
    await expect(last).toBeHidden();
  }
});

test('a page that is slow to come shows that it is on its way', async ({ page }) => {
  await page.goto('/help');
  const request = Promise.withResolvers<Route>();
  await page.route('/posts', request.resolve);
  await page.getByRole('link', { name: 'Posts', exact: true }).click();
  await expect(page.locator('.page-loading')).toBeVisible();
  await (await request.promise).continue();
  await expect(page.getByRole('heading', { name: 'Posts', exact: true })).toBeVisible();
  await expect(page.locator('.page-loading')).toHaveCount(0);
});
