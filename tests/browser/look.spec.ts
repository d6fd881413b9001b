import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { bodyOf } from '../support/api-caller.ts';
import { createProgram } from '../support/api-content.ts';
import { episodesOf, item, openFeedHost, registerFeed, rss } from '../support/feed-host.ts';
import { comment, follow, like } from '../support/notifications.ts';
import { ADMIN } from '../support/server.ts';
import { actAs, expect, fileOf, press, publish, test } from './fixtures.ts';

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

const title = 'Averyveryverylongwordwithnobreaks'.repeat(3);

/** The page breaks no accessibility rule, and does not scroll sideways. */
async function expectUsable(page: Page, path: string) {
  await page.goto(path, { waitUntil: 'networkidle' });
  const { violations } = await new AxeBuilder({ page })
    // The pages have no frames, so axe needs no second tab to gather its results in.
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .withTags(['wcag2a', 'wcag2aa', 'wcag21aa', 'wcag22aa'])
    .analyze();
  const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect.soft(faults, path).toEqual([]);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft(width, path).toBe(page.viewportSize().width);
}

for (const [colorScheme, width] of [
  ['light', 320],
  ['dark', 1440],
] as const) {
  test(`the community pages are accessible and fit, ${colorScheme} at ${width} px`, async ({
    page,
    site,
    member,
  }) => {
    test.slow();
    const fan = await site.addMember();
    const episode = await publish(member, { seconds: 2, title });
    const post = bodyOf(await member.post('/api/posts', { title, body: `## ${title}` }));
    await follow(fan, 'user', member.user);
    await like(fan, episode);
    const thread = await comment(fan, episode, `${title} `.repeat(5));
    await comment(member, episode, title, thread.id);
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    const profile = `/users/${member.user.user_id}`;
    const report = `/report?type=post&id=${post.id}`;

    // Each page is checked once: on the phone if it holds members' own text, which may not fit.
    const pages = {
      light: [
        `/episodes/${episode.id}/comments`,
        profile,
        `/posts/${post.id}`,
        '/notifications',
        '/search?q=avery',
        '/settings/relations',
        '/timeline',
      ],
      dark: [
        `/users/${fan.user.user_id}/edit`,
        '/posts',
        '/posts/create',
        '/settings',
        '/settings/notifications',
        '/settings/data',
        report,
      ],
    };
    await actAs(page, fan);
    for (const path of pages[colorScheme]) await expectUsable(page, path);
  });
  test(`the main pages are accessible and fit, ${colorScheme} at ${width} px`, async ({
    page,
    member,
  }) => {
    test.slow();
    const program = await createProgram(member, { title, kind: 'radio' });
    const episode = await publish(member, {
      program_id: program.id,
      title,
      description: `# ${title}\n[A link](https://example.org)`,
    });
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    const check = (path: string) => expectUsable(page, path);

    for (const path of ['/', '/live', '/browse/users', '/register', '/missing']) await check(path);
    await page.goto(`/episodes/${episode.id}`);
    await press(page, /^Play: /);
    await actAs(page, member);
    for (const end of ['', '/manage', '/edit', '/broadcast', '/episodes/create'])
      await check(`/programs/${program.id}${end}`);
    await check(`/episodes/${episode.id}`);
  });

  test(`the podcast pages are accessible and fit, ${colorScheme} at ${width} px`, async ({
    page,
    site,
    member,
  }) => {
    test.slow();
    const host = await openFeedHost();
    const email = `owner-${colorScheme}@example.org`;
    const owner = `<itunes:owner><itunes:email>${email}</itunes:email></itunes:owner>`;
    const transcript = host.serve('/t.vtt', `WEBVTT\n\n00:00.000 --> 00:04.000\n<v Ana>${title}`);
    const tags = `<podcast:transcript url="${transcript}" type="text/vtt"/>`;
    const items = [item({ title, url: `${host.origin}/gone.mp3`, tags })];
    const feed = host.serve(`/${title}.xml`, rss({ title, tags: owner, items }));
    const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
    const { id } = await registerFeed(admin, feed);
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    const check = (path: string) => expectUsable(page, path);

    await actAs(page, admin);
    for (const path of ['/admin/podcasts', '/podcasts/create']) await check(path);
    const opml = Buffer.from(`<opml><body><outline xmlUrl="${feed}"/></body></opml>`);
    await page.getByLabel('Choose an OPML file').setInputFiles(fileOf('a.opml', opml));
    await page.waitForURL('**/podcasts/imports/*');
    await check(page.url());

    await actAs(page, member);
    for (const path of ['/podcasts/bring', `/programs/${id}/claim`]) await check(path);
    await press(page, 'Claim this podcast');
    await page.waitForURL('**/podcasts/claims/*');
    await check(page.url());
    await check(new URL((await site.mailTo(email)).link).pathname);
    await press(page, /^Confirm @/);
    await page.waitForURL('**/manage?claimed');

    await check(`/programs/${id}/move-in`);
    bodyOf(await member.post(`/api/programs/${id}/move-in`));
    for (const end of ['manage', 'move-in']) await check(`/programs/${id}/${end}`);
    bodyOf(await member.post(`/api/programs/${id}/move-in/cut-over`, { accept_incomplete: true }));
    for (const end of ['move-in', 'feed', 'move-out']) await check(`/programs/${id}/${end}`);
    const [episode] = await episodesOf(member, id);
    await check(`/episodes/${episode.id}/transcript`);
    host.close();
  });
}
