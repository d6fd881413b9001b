import type { Page } from '@playwright/test';
import { XMLParser } from 'fast-xml-parser';
import ICAL from 'ical.js';
import { GUARDS, type Guard } from '../../src/lib/server/guards.ts';
import { outboxOf } from '../support/markup/outbox.ts';
import { visitsOf, type Visit } from '../support/markup/pages.ts';
import { openMarkedUpSite, type MarkedUpSite } from '../support/markup/site.ts';
import { fieldsIn, INJECTED, stringsOf, typed } from '../support/markup/typed.ts';
import { actAs, expect, press, test as base } from './fixtures.ts';

// A site of its own, because only setting one up can name it.
const test = base.extend<object, { marked: MarkedUpSite }>({
  marked: [
    async ({ browser }, use) => {
      const marked = await openMarkedUpSite();
      await use(marked);
      await Promise.all(browser.contexts().map((context) => context.close()));
      await marked.close();
    },
    { scope: 'worker', timeout: 90_000 },
  ],
  baseURL: ({ marked }, use) => use(marked.server.origin),
});

const FOR_GUESTS: Guard[] = ['public', 'timely', 'open', 'guests'];

function expectFields(text: string, fields = '', where: string) {
  const found = fieldsIn(text);
  const missing = fields.split(' ').filter((field) => field && !found.includes(field));
  expect.soft(missing, `missing from ${where}, which has ${found.join(' ')}`).toEqual([]);
}

/** Waits for the islands. The player's is left out, since it waits for sound. */
async function readPage(page: Page) {
  await page.waitForFunction(
    () =>
      !document.querySelector(
        'astro-island[ssr]:not([client=sound]), astro-island[client=only]:empty',
      ),
  );
  await expect(page.getByText(/^Loading [\w ]+…$/)).toHaveCount(0);
  return page.evaluate((injected) => {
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
}

async function check(page: Page, pattern: string, visit: Visit) {
  const query = visit.query ? `?${new URLSearchParams(visit.query)}` : '';
  const response = await page.goto(pattern.replace(/\[\w+\]/, visit.id) + query);
  const { injected, title, content, meta, jsonLd } = await readPage(page);

  expect.soft(response.status(), pattern).toBe(200);
  expect.soft(injected, `elements injected into ${pattern}`).toBe(0);
  expectFields(content, visit.shows, pattern);
  expectFields(meta, visit.meta, `the meta tags of ${pattern}`);
  expectFields(stringsOf(jsonLd), visit.jsonLd, `the JSON-LD of ${pattern}`);
  if (!visit.isBare) expectFields(title, 'site', `the title of ${pattern}`);
}

function* visitsTo(marked: MarkedUpSite, isWanted: (guard: Guard) => boolean) {
  for (const [pattern, visits] of Object.entries(visitsOf(marked))) {
    if (isWanted(GUARDS[pattern])) yield* [visits].flat().map((visit) => ({ pattern, visit }));
  }
}

test('every page is listed', ({ marked }) => {
  expect(Object.keys(visitsOf(marked)).sort()).toEqual(Object.keys(GUARDS).sort());
});

test('a guest sees markup as text on every page', async ({ page, marked }) => {
  for (const { pattern, visit } of visitsTo(marked, (guard) => FOR_GUESTS.includes(guard))) {
    await check(page, pattern, visit);
  }
});

test('a member sees markup as text on every page', async ({ page, marked }) => {
  test.slow();
  for (const { pattern, visit } of visitsTo(marked, (guard) => guard !== 'guests')) {
    await actAs(page, marked[visit.as ?? (GUARDS[pattern] === 'admins' ? 'admin' : 'owner')]);
    await check(page, pattern, visit);
  }
});

test('what scripts add is text too: suggestions, the player, a comment and a preview', async ({
  page,
  marked,
}) => {
  async function expectText(locator, field: string) {
    await expect(locator.filter({ hasText: typed(field) }).first()).toBeVisible();
    await expect(page.locator(INJECTED)).toHaveCount(0);
  }
  await actAs(page, marked.owner);
  await page.goto(`/episodes/${marked.episode.id}`);
  await readPage(page);

  await page.getByRole('combobox', { name: 'Search' }).fill('typed announcement');
  await expectText(page.getByRole('listbox').getByRole('option'), 'announcement');
  await page.keyboard.press('Escape');

  await page.getByLabel('Your comment').fill(typed('sent'));
  await press(page, 'Comment');
  await expectText(page.locator('.comment'), 'sent');

  await press(page, `Play: ${typed('episode')}`);
  await expectText(page.getByRole('region', { name: 'Player' }), 'episode');

  await page.goto(`/posts/${marked.post.id}/edit`);
  await press(page, 'Preview');
  await expectText(page.getByRole('region', { name: 'Preview' }), 'body');
});

/** By the browser's parser, which refuses XML that is not well formed. */
const parse = (page: Page, source: string, type: string) =>
  page.evaluate(
    ([source, type, injected]) => {
      const parsed = new DOMParser().parseFromString(source, type);
      const faults = [...parsed.querySelectorAll(`parsererror, ${injected}`)];
      return {
        faults: faults.map(({ outerHTML }) => outerHTML),
        text: parsed.documentElement.textContent,
      };
    },
    [source, type, INJECTED],
  );

const clean = (text: string) => ({ faults: [], text: expect.stringContaining(text) });

async function readFeed({ guest, program }: MarkedUpSite) {
  const { text } = await guest.get(`/programs/${program.id}/feed.xml`);
  return { text, channel: new XMLParser({ ignoreAttributes: false }).parse(text).rss.channel };
}

test('the feed, the calendar and the sitemap hold it as text', async ({ page, marked }) => {
  const { text, channel } = await readFeed(marked);
  const fields = 'program author copyright purpose txt funding person role group episode';
  expect(await parse(page, text, 'text/xml')).toEqual(clean(typed('program')));
  expectFields(stringsOf(channel), fields, 'the feed');

  const path = `/programs/${marked.program.id}`;
  const calendar = ICAL.Component.fromString((await marked.guest.get(`${path}/schedule.ics`)).text);
  const show = calendar.getFirstSubcomponent('vevent');
  expect(show.getFirstPropertyValue('summary')).toBe(typed('program'));

  const sitemap = await marked.guest.get('/sitemap.xml');
  expect(await parse(page, sitemap.text, 'text/xml')).toEqual(clean(path));
});

test('mail is plain text, and holds it as typed', async ({ marked }) => {
  const mails = await outboxOf(marked.server);

  expect(mails.map(({ subject }) => subject)).toEqual(
    expect.arrayContaining([
      expect.stringContaining('Confirm your address'),
      `Confirm who manages your podcast on ${typed('site')}`,
      'Reset your password',
      'Confirm your new address',
      'Your address is about to change',
    ]),
  );
  for (const { subject, from, html, text } of mails) {
    expect.soft(html, subject).toBe(false);
    expect
      .soft(
        from.value.map(({ name }) => name),
        subject,
      )
      .toEqual([typed('site')]);
    expectFields(text, 'site', subject);
  }
});

test("an app that reads the feed's descriptions as HTML shows it as text", async ({
  page,
  marked,
}) => {
  const { channel } = await readFeed(marked);
  const item = [channel.item].flat().find(({ title }) => title === typed('episode'));

  expect(await parse(page, item.description, 'text/html')).toEqual(clean(typed('notes')));
  expect(await parse(page, channel.description, 'text/html')).toEqual(clean(typed('about')));
});
