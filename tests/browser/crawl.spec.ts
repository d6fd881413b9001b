import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { promisify } from 'node:util';
import type { Page } from '@playwright/test';
import { ADMIN, CREATORS, emailOf, PASSWORD } from '../../cli/demo/content/members.ts';
import { GUARDS, judge } from '../../src/lib/server/guards.ts';
import { createCrawler } from '../support/crawler.ts';
import { startServer, until, type Server } from '../support/server.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';
import { actAs, expect, test as base } from './fixtures.ts';
import { expectNoSidewaysScroll, NARROW, waitForIslands } from './page-checks.ts';

/** The demo has no link to these, or they are no pages. every-page.spec.ts opens them. */
const NOT_REACHED = [];

const test = base.extend<{ demo: Server }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
  async demo({}, use) {
    const DEMO_DATA_DIR = temporaryFolder('demo');
    await promisify(execFile)(process.execPath, ['tests/support/seed-demo.ts', DEMO_DATA_DIR]);
    // With no PATH it finds no ffmpeg, which would spend the whole crawl on renditions.
    const demo = await startServer({ DEMO_DATA_DIR, PATH: '' }, ['demo']);
    await until('the night show', async () => {
      const { sources } = await (await fetch(`${demo.origin}/api/live`)).json();
      return sources.length > 0;
    });
    await use(demo);
    await demo.stop('SIGKILL');
    rmSync(DEMO_DATA_DIR, { recursive: true, force: true });
  },
  baseURL: ({ demo }, use) => use(demo.origin),
});

test.use({ viewport: NARROW });
test.describe.configure({ timeout: 400_000 });

const PATTERNS = Object.keys(GUARDS);

function patternOf(path: string) {
  const [pathname] = path.split('?');
  const fits = (pattern: string) =>
    RegExp(`^${pattern.replace(/\[\w+\]/, '[^/]+')}$`).test(pathname);
  return pathname in GUARDS ? pathname : PATTERNS.find(fits);
}

/** Gives the page's links, with those that only its scripts draw. */
async function open(page: Page, path: string) {
  await page.goto(path);
  await waitForIslands(page);
  await expectNoSidewaysScroll(page, path);
  return page.locator('a[href]').evaluateAll((links) => links.map(({ href }) => href));
}

test('the demo has no broken link, console error or sideways scroll @slow', async ({
  page,
  demo,
}) => {
  const refusals: string[] = [];
  page.on('response', (response) => {
    if (response.status() >= 400)
      refusals.push(`${response.status()} for ${response.url()} in ${page.url()}`);
  });
  /** The parts that the browser has shown at each route. A page with another is of a new kind. */
  const shown = new Map<string, Set<string>>();

  async function crawlAs(member?) {
    const login = member && (await demo.logIn(emailOf(member), PASSWORD));
    if (login) await actAs(page, login);
    const crawler = createCrawler(demo.origin, login?.token);
    for (const pattern of PATTERNS.filter((each) => !each.includes('[')))
      if (judge(GUARDS[pattern], login?.user, pattern) === 'allow') crawler.add(pattern);

    const counts = { fetched: 0, opened: 0 };
    const t0 = Date.now();
    for await (const { path, parts } of crawler.pages()) {
      counts.fetched += 1;
      const pattern = patternOf(path);
      const known = shown.get(pattern) ?? new Set();
      if (shown.has(pattern) && parts.isSubsetOf(known)) continue;
      shown.set(pattern, known.union(parts));
      counts.opened += 1;
      for (const link of await open(page, path)) crawler.add(link, path);
    }
    console.log(counts, Date.now() - t0);
    expect.soft(crawler.brokenLinks()).toEqual([]);
  }

  await test.step('as a guest', () => crawlAs());
  await test.step('as a creator', () => crawlAs(CREATORS.mara));
  await test.step('as the admin', () => crawlAs(ADMIN));

  expect.soft(refusals).toEqual([]);
  expect.soft(demo.output().match(/^.*"level":"error".*/gm)).toBeNull();
  expect(PATTERNS.filter((pattern) => !shown.has(pattern))).toEqual(NOT_REACHED);
});
