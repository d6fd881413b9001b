// Each page of the guard table shows markup as text, passes axe and fits the screen.
import type { Page } from '@playwright/test';
import { GUARDS, type Guard } from '../../src/lib/server/guards.ts';
import { SCHEMES } from '../../src/lib/theme/choice.ts';
import { visitsOf, type Visit } from '../support/markup/pages.ts';
import { INJECTED, stringsOf } from '../support/markup/typed.ts';
import { actAs, expect, press } from './fixtures.ts';
import { expectFields, test } from './markup-fixtures.ts';
import {
  expectAccessible,
  expectNoSidewaysScroll,
  NARROW,
  waitForIslands,
  WCAG_22_AA,
  WIDE,
} from './page-checks.ts';

test.describe.configure({ mode: 'parallel', timeout: 400_000 });

const FOR_GUESTS: Guard[] = ['public', 'timely', 'open', 'guests'];
const SCREENS = { light: NARROW, dark: WIDE };
const PALETTES = SCHEMES.flatMap((scheme) => ['light', 'dark'].map((theme) => ({ scheme, theme })));

const readPage = (page: Page) =>
  page.evaluate((injected) => {
    const all = (selector: string, within: ParentNode = document) => [
      ...within.querySelectorAll(selector),
    ];
    const main = document.querySelector('main') ?? document.body;
    const values = all('input:not([type=hidden]), textarea, img', main).map(
      (each) => each.value ?? each.alt,
    );
    return {
      injected: all(injected).length,
      title: document.title,
      content: [main.textContent, ...values].join('\n'),
      meta: all('meta[content]')
        .map(({ content }) => content)
        .join('\n'),
      jsonLd: all('script[type="application/ld+json"]').map(({ text }) => JSON.parse(text)),
    };
  }, INJECTED);

async function expectUsable(page: Page, where: string) {
  for (const [colorScheme, size] of Object.entries(SCREENS)) {
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme });
    const shown = `${where}, ${colorScheme} at ${size.width} px`;
    await expectAccessible(page, { where: shown, rules: WCAG_22_AA });
    await expectNoSidewaysScroll(page, shown);
  }
}

async function check(page: Page, pattern: string, visit: Visit) {
  const query = visit.query ? `?${new URLSearchParams(visit.query)}` : '';
  const response = await page.goto(pattern.replace(/\[\w+\]/, visit.id) + query);
  await waitForIslands(page);
  const { injected, title, content, meta, jsonLd } = await readPage(page);

  expect.soft(response.status(), pattern).toBe(200);
  expect.soft(injected, `elements injected into ${pattern}`).toBe(0);
  expectFields(content, visit.shows, pattern);
  expectFields(meta, visit.meta, `the meta tags of ${pattern}`);
  expectFields(stringsOf(jsonLd), visit.jsonLd, `the JSON-LD of ${pattern}`);
  if (visit.isBare) return;
  if (!visit.isPrerendered) expectFields(title, 'site', `the title of ${pattern}`);
  await expectUsable(page, pattern);
}

for (const guard of new Set(Object.values(GUARDS))) {
  const patterns = Object.keys(GUARDS).filter((pattern) => GUARDS[pattern] === guard);
  const visitsTo = (marked) =>
    patterns.flatMap((pattern) =>
      [visitsOf(marked)[pattern]].flat().map((visit) => ({ pattern, visit })),
    );

  if (FOR_GUESTS.includes(guard)) {
    test(`a guest can use each "${guard}" page @slow`, async ({ page, marked }) => {
      for (const { pattern, visit } of visitsTo(marked)) await check(page, pattern, visit);
    });
  }
  if (guard !== 'guests') {
    test(`a member can use each "${guard}" page @slow`, async ({ page, marked }) => {
      for (const { pattern, visit } of visitsTo(marked)) {
        await actAs(page, marked[visit.as ?? (guard === 'admins' ? 'admin' : 'owner')]);
        await check(page, pattern, visit);
      }
    });
  }
}

test('the error pages and the player are usable too @slow', async ({ page, marked }) => {
  await actAs(page, marked.fan);
  for (const [path, status] of [
    ['/guides/missing', 404],
    ['/admin', 403],
  ] as const) {
    expect((await page.goto(path)).status()).toBe(status);
    await expectUsable(page, path);
  }
  await page.goto('/live');
  await press(page, /^Play: /);
  await expect(page.getByRole('region', { name: 'Player' })).toBeVisible();
  await expectUsable(page, 'the player');
});

async function expectContrast(page: Page, where: string, scope = {}) {
  for (const { scheme, theme } of PALETTES) {
    const choice = { scheme, theme, mantineColorScheme: theme };
    await page.evaluate(
      (data) => void Object.assign(document.documentElement.dataset, data),
      choice,
    );
    await expectAccessible(page, {
      where: `${where}, ${scheme} ${theme}`,
      rules: ['color-contrast'],
      ...scope,
    });
  }
}

test('text has contrast in all fourteen palettes @slow', async ({ page, marked }) => {
  expect(PALETTES).toHaveLength(14);
  const program = `/programs/${marked.program.id}`;
  await page.setViewportSize(WIDE);
  await actAs(page, marked.owner);

  // These have the colours that are mixed from a palette's, and Mantine's controls.
  for (const path of [
    '/search?q=typed',
    '/notifications',
    '/dashboard',
    '/dashboard/episodes',
    program,
  ]) {
    await page.goto(path);
    await waitForIslands(page);
    await expectContrast(page, path);
  }

  await page.goto(`/episodes/${marked.episode.id}`);
  for (const tint of ['#000000', '#ffffff', '#ff0000', '#0000ff']) {
    await page
      .locator('.page')
      .evaluate(({ style }, tint) => style.setProperty('--tint', tint), tint);
    await expectContrast(page, `the top of a page whose cover is ${tint}`, {
      within: 'header',
      ground: 'var(--wash)',
    });
  }
});
