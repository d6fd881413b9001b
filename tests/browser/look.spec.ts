import { AxeBuilder } from '@axe-core/playwright';
import { createProgram } from '../support/api-content.ts';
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

test('the drawer folds to a rail and stays so', async ({ page }) => {
  const width = async () =>
    (await page.getByRole('navigation', { name: 'Main' }).boundingBox())?.width;
  await page.goto('/');
  expect(await width()).toBe(256);
  await press(page, 'Fold or unfold the menu');
  await page.reload();
  expect(await width()).toBe(56);
});

for (const [colorScheme, width] of [
  ['light', 320],
  ['dark', 1440],
] as const) {
  test(`the main pages are accessible and fit, ${colorScheme} at ${width} px`, async ({
    page,
    member,
  }) => {
    test.slow();
    const title = 'Averyveryverylongwordwithnobreaks'.repeat(3);
    const program = await createProgram(member, { title, kind: 'radio' });
    const episode = await publish(member, {
      program_id: program.id,
      title,
      description: `# ${title}\n[A link](https://example.org)`,
    });
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });

    async function check(path: string) {
      await page.goto(path, { waitUntil: 'networkidle' });
      const { violations } = await new AxeBuilder({ page })
        // The pages have no frames, so axe needs no second tab to gather its results in.
        .setLegacyMode()
        .options({ resultTypes: ['violations'] })
        .withTags(['wcag2a', 'wcag2aa', 'wcag21aa', 'wcag22aa'])
        .analyze();
      expect
        .soft(
          violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
          path,
        )
        .toEqual([]);
      expect
        .soft(await page.evaluate(() => document.documentElement.scrollWidth), path)
        .toBe(width);
    }

    for (const path of ['/', '/live', '/browse/users', '/register', '/missing']) await check(path);
    await page.goto(`/episodes/${episode.id}`);
    await press(page, /^Play: /);
    await actAs(page, member);
    for (const end of ['', '/manage', '/edit', '/broadcast', '/episodes/create'])
      await check(`/programs/${program.id}${end}`);
    await check(`/episodes/${episode.id}`);
  });
}
