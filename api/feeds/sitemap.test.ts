import { readdirSync } from 'node:fs';
import { XMLParser } from 'fast-xml-parser';
import { expect, test } from 'vitest';
import { createEpisode, createProgram, openSite, setClock } from '../../tests/support/api.ts';

const parse = ({ text }) => new XMLParser().parse(text);

test('a search engine finds the lists, programs, episodes and posts', async () => {
  setClock('2030-01-01T00:00:00Z');
  const site = await openSite();
  const ada = await site.member();
  const { id: program_id } = await createProgram(ada);
  setClock('2030-01-02T00:00:00Z');
  const { id } = await createEpisode(ada, { program_id });
  setClock('2030-01-03T00:00:00Z');
  const post = await ada.post('/api/posts', { title: 'News', body: 'We are back.' });
  const sitemap = await site.guest.get('/sitemap.xml');

  expect(sitemap.text).toContain('<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">');
  const lastmod = '2030-01-02T00:00:00.000Z';
  expect(parse(sitemap).urlset.url).toEqual([
    { loc: 'https://radio.example.org/' },
    { loc: 'https://radio.example.org/live' },
    { loc: 'https://radio.example.org/help' },
    { loc: 'https://radio.example.org/guides' },
    ...readdirSync('src/content/guides').map((file) => ({
      loc: `https://radio.example.org/guides/${file.replace('.md', '')}`,
    })),
    { loc: 'https://radio.example.org/browse/episodes' },
    { loc: 'https://radio.example.org/browse/programs' },
    { loc: 'https://radio.example.org/browse/users' },
    { loc: 'https://radio.example.org/posts' },
    { loc: `https://radio.example.org/programs/${program_id}`, lastmod },
    { loc: `https://radio.example.org/episodes/${id}`, lastmod },
    { loc: `https://radio.example.org/posts/${post.body.id}`, lastmod: '2030-01-03T00:00:00.000Z' },
  ]);
  const again = await site.guest.get('/sitemap.xml', { 'if-none-match': sitemap.headers.etag });
  expect(again.status).toBe(304);
});

test('a big site gets an index of parts, which hold every page once', async () => {
  const site = await openSite();
  await createProgram(await site.member());
  const row = await site.db.selectFrom('programs').selectAll().executeTakeFirst();
  for (const batch of 'abcde') {
    const copies = Array.from({ length: 1000 }, (_, index) => ({ ...row, id: batch + index }));
    await site.db.insertInto('programs').values(copies).execute();
  }

  const { sitemap } = parse(await site.guest.get('/sitemap.xml')).sitemapindex;
  expect(sitemap).toEqual([
    { loc: 'https://radio.example.org/sitemap.xml?part=1' },
    { loc: 'https://radio.example.org/sitemap.xml?part=2' },
  ]);
  const parts = await Promise.all(sitemap.map(({ loc }) => site.guest.get(loc)));
  const pages = parts.flatMap((part) => parse(part).urlset.url).map(({ loc }) => loc);
  expect([pages.length, new Set(pages).size]).toEqual([5016, 5016]);
  expect((await site.guest.get('/sitemap.xml?part=3')).status).toBe(404);
});
