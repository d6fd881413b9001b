import { escapeUTF8 } from 'entities';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { AUDIO, itemWith, numberedItem, read, rss } from '../../../tests/support/feed-samples.ts';
import { MAX_FEED_ITEMS } from './index.ts';

const guidsOf = (document: string) => read(document).items.map((item) => item.guid);

test('a channel gives all its fields, wherever they stand', () => {
  const { channel } = read(
    rss(`<image><title>Logo</title><url>/logo.png</url></image>
      ${numberedItem(1, '<podcast:socialInteract/><description>Not the owner</description>')}
      <title>Harbour</title><link>https://example.org/</link><language>en-GB</language>
      <description>&lt;p>One&lt;/p>&lt;p>Two&lt;/p></description><copyright>Ana</copyright>
      <author>ana@example.org (Ana)</author><itunes:type>Serial</itunes:type>
      <itunes:owner><itunes:email>ana@example.org</itunes:email></itunes:owner>
      <itunes:category text="Kids & Family"><itunes:category text="Pets"/></itunes:category>
      <category>kids &amp; family</category><itunes:explicit>clean</itunes:explicit>
      <itunes:complete>Yes</itunes:complete><itunes:new-feed-url>/new</itunes:new-feed-url>
      <atom:link rel="next" href="?page=2"/><podcast:guid>g-1</podcast:guid>
      <podcast:locked>yes</podcast:locked><podcast:block id="other">yes</podcast:block>
      <podcast:txt purpose="verify">code</podcast:txt><podcast:funding url="/tip">Tip</podcast:funding>
      <podcast:liveItem><title>Live</title>${AUDIO}</podcast:liveItem>`),
  );
  expect(channel).toEqual({
    title: 'Harbour',
    description: 'One\n\nTwo',
    author: 'Ana',
    website: 'https://example.org/',
    language: 'en-gb',
    categories: [{ name: 'Kids & Family', subcategory: 'Pets' }],
    explicit: false,
    imageUrl: 'https://example.org/logo.png',
    guid: 'g-1',
    ownerEmail: 'ana@example.org',
    copyright: 'Ana',
    showType: 'serial',
    locked: true,
    blocked: false,
    complete: true,
    newFeedUrl: 'https://example.org/new',
    nextPageUrl: 'https://example.org/show/feed.xml?page=2',
    txt: [{ purpose: 'verify', text: 'code' }],
    funding: [{ url: 'https://example.org/tip', label: 'Tip' }],
    persons: [],
    ownerText: 'code\nAna\nHarbour\n<p>One</p><p>Two</p>',
    unreadTags: ['podcast:liveItem', 'podcast:socialInteract'],
  });
});

const atom = `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/media/">
  <title type="html">&lt;b>Harbour&lt;/b></title>
  <entry><id>1</id><title>Tide</title><updated>2024-03-05T00:00:00Z</updated>
    <content type="xhtml"><div>Notes</div></content><link rel="enclosure" href="1.mp3"/>
  </entry></feed>`;
const rdf = `<rdf:RDF xmlns="http://purl.org/rss/1.0/"><channel><title>Harbour</title></channel>
  <item rdf:about="1"><title>Tide</title><dc:date>2024-03-05</dc:date>
    <description>Notes</description><enc:enclosure rdf:resource="/media/1.mp3"/>
  </item></rdf:RDF>`;

test.each([
  ['Atom', atom],
  ['prefixed Atom', atom.replace(/<\/?(?!div|\/)/g, '$&a:').replace('xmlns', 'xmlns:a')],
  ['RDF', rdf],
])('%s is read', (_, document) => {
  expect(read(document)).toMatchObject({
    channel: { title: 'Harbour' },
    isCutOff: false,
    items: [
      {
        guid: '1',
        title: 'Tide',
        publishedAt: Date.UTC(2024, 2, 5),
        notes: { html: '<p>Notes</p>' },
        enclosure: { url: 'https://example.org/media/1.mp3' },
      },
    ],
  });
});

test.each([
  ['it:duration', 'xmlns:it="HTTPS://www.itunes.com/DTDs/Podcast-1.0.dtd"', 60],
  ['iTunes:Duration', '', 60],
  ['itunes:duration', 'xmlns:itunes="http://example.org/mistyped"', 60],
  ['other:duration', 'xmlns:other="http://example.org/other"', null],
])('<%s> under %j gives a duration of %j', (name, declaration, seconds) => {
  const { items } = read(rss(numberedItem(1, `<${name}>60</${name}>`), declaration));
  expect(items[0].durationSeconds).toBe(seconds);
});

test('only an item with the same guid and the same audio is a repeat', () => {
  const item = (guid: string, file: string) =>
    `<item><title>Same</title>${guid}<enclosure url="/${file}.mp3"/></item>`;
  const guid = '<guid>g</guid>';
  const items = [item('', 'a'), item('<guid> </guid>', 'b'), item('', 'a')];
  items.push(item(guid, 'c'), item(guid, 'c'), item(guid, 'd'));
  expect(guidsOf(rss(items.join('')))).toEqual([null, null, 'g', 'g']);
});

test('items without audio are counted, and the rest take over the explicit flag', () => {
  const feed = read(rss(`<itunes:explicit>true</itunes:explicit><item/>${numberedItem(1)}`));
  expect(feed).toMatchObject({ skippedCount: 1, items: [{ explicit: true }] });
});

test.each([
  ['an open element', '<title>Open'],
  ['an open picture', '<itunes:image href="/a.jpg">'],
  ['an open quote', '<itunes:image href="/a.jpg/>'],
  ['an open CDATA section', '<description><![CDATA[Open</description>'],
  ['an open comment', '<title><!-- Open</title>'],
  ['half a tag', '<description>Read <a href="http://exa</description>'],
  ['stray closing tags', '</p></title></nothing>'],
  ['deep nesting', `<description>${'<x>'.repeat(50_000)}</description>`],
])('%s loses no episode', (_, tags) => {
  const last = numberedItem(3, '<title><![CDATA[Last]]></title>');
  expect(guidsOf(rss(numberedItem(1) + numberedItem(2, tags) + last))).toEqual(['1', '2', '3']);
});

test('an item that is never closed ends at the next', () => {
  const items = (numberedItem(1) + numberedItem(2)).replaceAll('</item>', '');
  expect(guidsOf(rss(items))).toEqual(['1', '2']);
});

test('a feed cut off at any point keeps exactly its whole items', () => {
  const feed = rss([1, 2, 3].map((n) => numberedItem(n, '<title><![CDATA[A]]></title>')).join(''));
  for (let length = feed.indexOf('</item>') + 7; length < feed.indexOf('></rss>'); length++) {
    const part = feed.slice(0, length);
    const { items, isCutOff } = read(part);
    expect([items.length, isCutOff]).toEqual([part.split('</item>').length - 1, true]);
  }
});

test('a feed is whole once its channel is closed', () => {
  expect(read(rss(numberedItem(1)).replace('</rss>', '')).isCutOff).toBe(false);
  // In RDF the items follow the channel.
  expect(read(`<rdf:RDF><channel></channel>${numberedItem(1)}`).isCutOff).toBe(true);
  expect(read(`<rss><channel></channel>${numberedItem(1)}<item>`).isCutOff).toBe(true);
});

test.each([
  ['ana@example.org', null],
  ['mailto:ana@example.org', null],
  ['Ana &lt;ana@example.org>', 'Ana'],
  ['Ana (ana@example.org)', 'Ana'],
  ['ana@example.org(Ana Lee)', 'Ana Lee'],
  ['Ana (@ana) at Radio@Night', 'Ana (@ana) at Radio@Night'],
])('the author %j is shown with no e-mail address', (written, author) => {
  expect(read(rss(`<author>${written}</author>`)).channel.author).toBe(author);
});

test('entities from a DTD stay text', () => {
  const dtd = '<!DOCTYPE rss [<!ENTITY a "<rss>"><!ENTITY b SYSTEM "secret.txt">]>';
  expect(read(dtd + rss('<title>&a; &b;</title>')).channel.title).toBe('&a; &b;');
});

test('a feed may have as many items as the limit, and no more', () => {
  expect(read(rss('<item/>'.repeat(MAX_FEED_ITEMS))).skippedCount).toBe(MAX_FEED_ITEMS);
  expect(() => read(rss('<item/>'.repeat(MAX_FEED_ITEMS + 1)))).toThrow('more than 25,000 items');
});

test('lists are capped', () => {
  expect(itemWith('<podcast:person>A</podcast:person>'.repeat(99)).persons).toHaveLength(50);
});

test('any escaped title is read back', async () => {
  const property = fc.property(fc.stringMatching(/^<[!-~é表]{0,40}$/), (title) => {
    expect(itemWith(`<title>${escapeUTF8(title)}</title>`).title).toBe(title);
  });
  await fc.assert(property, { seed: 1 });
});

test('whatever an item holds, its neighbours survive and its text can be stored', async () => {
  const pieces = '<title> </title> <description> <x a=" " < > & &#0; &#xdc00; \0 \ud800 ]]> <guid>';
  const junk = fc.array(fc.oneof(fc.constantFrom(...pieces.split(' ')), fc.string()));
  const property = fc.property(junk, (parts) => {
    const { items } = read(
      rss(numberedItem(1) + numberedItem(2, parts.join('')) + numberedItem(3)),
    );
    expect([items[0].guid, items.at(-1)?.guid]).toEqual(['1', '3']);
    expect(JSON.stringify(items)).not.toMatch(/\\u(00|d[89a-f])/);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
