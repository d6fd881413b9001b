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

/** They need a token or an outside podcast, which the demo lacks. every-page.spec.ts opens them. */
const NOT_REACHED = [
  '/invitations/[token]',
  '/verify-podcast/[token]',
  '/reset-password/[token]',
  '/programs/[id]/claim',
  '/programs/[id]/move-in',
  '/podcasts/claims/[id]',
  '/podcasts/imports/[id]',
];
/** These are about whatever their link names, so they are no place to start. */
const NEED_A_QUERY = ['/embed', '/report'];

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
const STARTS = PATTERNS.filter((each) => !each.includes('[') && !NEED_A_QUERY.includes(each));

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
  const reached = new Set<string>();
  /** The parts that the browser has shown at each route. A page with another is of a new kind. */
  const shown = new Map<string, Set<string>>();

  async function crawlAs(member?) {
    const login = member && (await demo.logIn(emailOf(member), PASSWORD));
    if (login) await actAs(page, login);
    const crawler = createCrawler(demo.origin, login?.token);
    for (const pattern of STARTS)
      if (judge(GUARDS[pattern], login?.user, pattern) === 'allow') crawler.add(pattern);

    for await (const { path, parts } of crawler.answers()) {
      const pattern = patternOf(path);
      reached.add(pattern);
      const known = shown.get(pattern) ?? new Set();
      if (parts.isSubsetOf(known)) continue;
      shown.set(pattern, known.union(parts));
      for (const link of await open(page, path)) crawler.add(link, path);
    }
    expect.soft(crawler.brokenLinks()).toEqual([]);
  }

  await test.step('as a guest', () => crawlAs());
  await test.step('as a creator', () => crawlAs(CREATORS.mara));
  await test.step('as the admin', () => crawlAs(ADMIN));

  expect.soft(refusals).toEqual([]);
  expect.soft(demo.output().match(/^.*"level":"error".*/gm)).toBeNull();
  expect(PATTERNS.filter((pattern) => !reached.has(pattern)).sort()).toEqual(
    NOT_REACHED.toSorted(),
  );
});
