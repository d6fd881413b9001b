import { decodeHTMLStrict } from 'entities';
import * as fc from 'fast-check';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { expect, test } from 'vitest';
import {
  bodyOf,
  createEpisode,
  createProgram,
  openSite,
  picture,
  setClock,
} from '../../tests/support/api.ts';
import { m4aFile } from '../../tests/support/audio.ts';

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  parseTagValue: false,
  trimValues: false,
  isArray: (name) => name === 'item',
});

async function readFeed({ guest }, programId) {
  const { text } = await guest.get(`/programs/${programId}/feed.xml`);
  expect(text).toMatch(/^<\?xml version="1.0" encoding="UTF-8"\?>/);
  expect(text).not.toMatch(/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u);
  expect(XMLValidator.validate(text)).toBe(true);
  return parser.parse(text).rss;
}

test('the channel has all that Apple and PSP-1 require, even with no episode', async () => {
  setClock('2030-01-01T00:00:00Z');
  const site = await openSite();
  const program = await createProgram(await site.member('ada'), { genre: 'TV & Film' });
  const link = `https://radio.example.org/programs/${program.id}`;

  expect(await readFeed(site, program.id)).toEqual({
    '@version': '2.0',
    '@xmlns:atom': 'http://www.w3.org/2005/Atom',
    '@xmlns:content': 'http://purl.org/rss/1.0/modules/content/',
    '@xmlns:itunes': 'http://www.itunes.com/dtds/podcast-1.0.dtd',
    '@xmlns:podcast': 'https://podcastindex.org/namespace/1.0',
    channel: {
      'atom:link': { '@href': `${link}/feed.xml`, '@rel': 'self', '@type': 'application/rss+xml' },
      title: 'Night Shift',
      link,
      description: 'Night Shift',
      language: 'en',
      generator: 'Skywave',
      lastBuildDate: 'Tue, 01 Jan 2030 00:00:00 GMT',
      image: { url: program.cover.url, title: 'Night Shift', link },
      'itunes:image': { '@href': expect.stringMatching(/^https:.*\.jpg$/) },
      'itunes:category': { '@text': 'TV & Film' },
      'itunes:explicit': 'false',
      'itunes:author': 'Ada',
      'itunes:type': 'episodic',
      'podcast:guid': expect.stringMatching(/^\w{8}-\w{4}-5\w{3}-\w{4}-\w{12}$/),
      'podcast:locked': 'no',
    },
  });
});

test('each item describes its audio truly, newest first', async () => {
  const site = await openSite();
  const ada = await site.member();
  const { program_id, ...episode } = await createEpisode(ada, {
    title: 'Q&A <live>',
    description: 'With **Ada** & friends',
    published_at: '2024-03-05T10:00:00+01:00',
    season: 2,
    number: 7,
    explicit: true,
    cover: await picture(8).png().toBuffer(),
  });
  await createEpisode(ada, { program_id, audio: m4aFile({ seconds: 61.6, moov: 'last' }) });
  const [memo, first] = (await readFeed(site, program_id)).channel.item;

  expect(first).toEqual({
    title: 'Q&A <live>',
    link: `https://radio.example.org/episodes/${episode.id}`,
    guid: { '@isPermaLink': 'false', '#text': episode.guid },
    pubDate: 'Tue, 05 Mar 2024 09:00:00 GMT',
    description: '<p>With <strong>Ada</strong> &amp; friends</p>',
    'content:encoded': '<p>With <strong>Ada</strong> &amp; friends</p>',
    enclosure: { '@url': episode.audio_url, '@length': '32599', '@type': 'audio/mpeg' },
    'itunes:duration': '2',
    'itunes:explicit': 'true',
    'itunes:image': { '@href': episode.cover.url },
    'itunes:season': '2',
    'itunes:episode': '7',
    'itunes:episodeType': 'full',
  });
  expect(memo).toMatchObject({
    enclosure: { '@url': expect.stringMatching(/\.m4a$/), '@type': 'audio/x-m4a' },
    'itunes:duration': '62',
    'itunes:explicit': 'false',
  });
  expect((await site.guest.head(memo.enclosure['@url'])).headers).toMatchObject({
    'content-length': memo.enclosure['@length'],
    'content-type': 'audio/x-m4a',
  });
});

test('guids and media paths outlast an edit and a move to another address', async () => {
  const site = await openSite();
  const ada = await site.member();
  const { id, program_id, audio_path } = await createEpisode(ada);
  const before = (await readFeed(site, program_id)).channel;
  await ada.post('/api/episodes/update', { id, title: 'Renamed' });
  await site.close();

  const moved = await openSite({ ...site.settings, SITE_URL: 'https://new.example.org' });
  expect((await readFeed(moved, program_id)).channel).toMatchObject({
    'podcast:guid': before['podcast:guid'],
    item: [
      { guid: before.item[0].guid, enclosure: { '@url': `https://new.example.org${audio_path}` } },
    ],
  });
});

test('descriptions stay within 4000 bytes, and the full notes go beside them', async () => {
  const site = await openSite();
  const ada = await site.member();
  const description = '語'.repeat(2000);
  const { id: program_id } = await createProgram(ada, { description });
  await createEpisode(ada, { program_id, description });
  const { channel } = await readFeed(site, program_id);

  expect(channel.description).toBe(`${'語'.repeat(1332)}…`);
  expect(channel.item[0].description).toBe(`<p>${'語'.repeat(240)}…</p>`);
  expect(channel.item[0]['content:encoded']).toBe(`<p>${description}</p>`);
});

test('an app that polls gets 304 until the program changes', async () => {
  setClock('2030-01-01T00:00:00Z');
  const site = await openSite();
  const ada = await site.member();
  const { id, program_id } = await createEpisode(ada);
  const path = `/programs/${program_id}/feed.xml`;
  setClock('2030-01-02T00:00:00Z');
  const { headers } = await site.guest.get(path);
  const poll = async () => [
    (await site.guest.get(path, { 'if-none-match': headers.etag })).status,
    (await site.guest.get(path, { 'if-modified-since': headers['last-modified'] })).status,
  ];

  expect(headers).toMatchObject({
    'content-type': 'application/rss+xml; charset=utf-8',
    'last-modified': 'Tue, 01 Jan 2030 00:00:00 GMT',
  });
  expect(await site.guest.head(path)).toMatchObject({ status: 200, headers, text: '' });
  await createProgram(ada, { title: 'Another' });
  expect(await poll()).toEqual([304, 304]);
  await ada.post('/api/episodes/delete', { id });
  expect(await poll()).toEqual([200, 200]);
});

test('a change within the second of the last poll is not missed', async () => {
  setClock('2030-01-01T00:00:00.100Z');
  const ada = await (await openSite()).member();
  const { id, feed_url } = await createProgram(ada);
  const { headers } = await ada.get(feed_url);
  setClock('2030-01-01T00:00:00.900Z');
  await ada.post('/api/programs/update', { id, title: 'Renamed' });

  expect((await ada.get(feed_url, { 'if-modified-since': headers['last-modified'] })).status).toBe(
    200,
  );
});

test('whatever a creator types, the feed is well formed and says the same', async () => {
  const site = await openSite();
  const ada = await site.member();
  const { id, program_id } = await createEpisode(ada);
  const awkward = [']]>', '<![CDATA[', '&amp;', '&#0;', '&#xffff;', '<!--', '\0', '\ud800', '$&'];
  const text = fc
    .array(fc.oneof(fc.constantFrom(...awkward), fc.string({ unit: 'binary' }), fc.string()))
    .map((parts) => `${parts.join('')}.`);

  await fc.assert(
    fc.property(text, text, async (title, description) => {
      const change = async (kind, id) =>
        bodyOf(await ada.post(`/api/${kind}/update`, { id, title, description }));
      const [program, episode] = [
        await change('programs', program_id),
        await change('episodes', id),
      ];
      const { channel } = await readFeed(site, program_id);
      expect(channel.description).not.toMatch(/<[a-z/!?]/i);
      expect(decodeHTMLStrict(channel.description)).toBe(program.description);
      expect(channel).toMatchObject({
        title: program.title,
        item: [{ title: episode.title, description: episode.description_html }],
      });
    }),
    { seed: 1, numRuns: 60 },
  );
});
