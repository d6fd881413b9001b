// What any page must pass, in whatever state a test has left it.
import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';

const AXE = readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');
export const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

/** The narrowest screen that WCAG asks a page to fit. */
export const NARROW = { width: 320, height: 800 };
export const WIDE = { width: 1440, height: 900 };

/** The player's island is left out, since it waits for sound. */
export async function waitForIslands(page: Page) {
  await page.waitForFunction(
    () =>
      !document.querySelector(
        'astro-island[ssr]:not([client=sound]), astro-island[client=only]:empty',
      ),
  );
  await expect(page.getByText(/^Loading[\w ]*…$/)).toHaveCount(0);
}

/** Lets scripts answer a new size or theme, and skips to the end of each transition. */
const settle = (page: Page) =>
  page.evaluate(async () => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    for (const animation of document.getAnimations())
      if (animation instanceof CSSTransition) animation.finish();
  });

export async function expectNoSidewaysScroll(page: Page, where = page.url()) {
  await settle(page);
  const { width, culprits } = await page.evaluate(() => {
    const width = document.documentElement.scrollWidth;
    const culprits = [...document.querySelectorAll('main *')]
      .filter((each) => Math.abs(each.getBoundingClientRect().right - width) < 1)
      .map(({ outerHTML }) => outerHTML.slice(0, 120));
    return { width, culprits: culprits.slice(0, 3).join(' ') };
  });
  expect
    .soft(width, `the width of ${where}, reached by ${culprits}`)
    .toBeLessThanOrEqual(page.viewportSize().width);
}

interface Scope {
  /** The page's name in a failure. */
  where?: string;
  /** A selector for the part to look at. */
  within?: string;
  /** Axe's rules, or their tags. */
  rules?: string[];
  /** A plain colour to stand in for the page's gradient, on which axe would judge no text. */
  ground?: string;
}

export async function expectAccessible(page: Page, scope: Scope = {}) {
  const {
    where = page.url(),
    within,
    ground = 'none',
    rules = [...WCAG_22_AA, 'best-practice'],
  } = scope;
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  await settle(page);
  const faults = await page.evaluate(
    async ([within, runOnly, ground]) => {
      document.querySelector('.page')?.style.setProperty('background', ground);
      const options = { runOnly, resultTypes: ['violations'], iframes: false, preload: false };
      const { violations } = await window.axe.run(within ?? document, options);
      return violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
      );
    },
    [within, rules, ground] as const,
  );
  expect.soft(faults, `what axe finds in ${where}`).toEqual([]);
}
