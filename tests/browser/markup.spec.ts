import type { Page } from '@playwright/test';
import { XMLParser } from 'fast-xml-parser';
import ICAL from 'ical.js';
import { GUARDS } from '../../src/lib/server/guards.ts';
import { outboxOf } from '../support/markup/outbox.ts';
import { visitsOf } from '../support/markup/pages.ts';
import type { MarkedUpSite } from '../support/markup/site.ts';
import { INJECTED, stringsOf, typed } from '../support/markup/typed.ts';
import { actAs, expect, press } from './fixtures.ts';
import { expectFields, test } from './markup-fixtures.ts';
import { waitForIslands } from './page-checks.ts';

test('every page is listed', ({ marked }) => {
  expect(Object.keys(visitsOf(marked)).sort()).toEqual(Object.keys(GUARDS).sort());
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
  await waitForIslands(page);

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
