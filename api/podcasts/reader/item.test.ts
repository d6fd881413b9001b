import { expect, test } from 'vitest';
import { itemWith, read, rss } from '../../../tests/support/feed-samples.ts';

test('an item gives all its fields', () => {
  const item = itemWith(`
    <guid isPermaLink="false"> Tide  1 </guid><title>Low tide</title>
    <description>Short</description><content:encoded><![CDATA[<p>Long</p>]]></content:encoded>
    <pubDate>5 Mar 2024 10:00 GMT</pubDate><itunes:duration>1:00</itunes:duration>
    <itunes:season>2</itunes:season><itunes:episode>0</itunes:episode>
    <itunes:episodeType>Bonus</itunes:episodeType><itunes:explicit>Yes</itunes:explicit>
    <itunes:image href="1.jpg"/><podcast:person role="Guest">Ana</podcast:person>
    <podcast:chapters url="/1.json"/><podcast:transcript url="/1.vtt" language="pt_BR"/>
    <psc:chapters>
      <psc:chapter start="00:30.5" title="Out" href="/out"/><psc:chapter start="0" title="In"/>
    </psc:chapters>`);
  const chapter = { endSeconds: null, url: null, imageUrl: null, isListed: true };
  expect(item).toEqual({
    guid: 'Tide  1',
    title: 'Low tide',
    notes: { markdown: 'Long', html: '<p>Long</p>', summary: 'Long' },
    publishedAt: Date.UTC(2024, 2, 5, 10),
    durationSeconds: 60,
    enclosure: { url: 'https://example.org/1.mp3', type: 'audio/mpeg', sizeBytes: null },
    season: 2,
    number: 0,
    episodeType: 'bonus',
    explicit: true,
    imageUrl: 'https://example.org/show/1.jpg',
    persons: [{ name: 'Ana', role: 'guest', group: null, url: null, imageUrl: null }],
    chaptersUrl: 'https://example.org/1.json',
    chapters: [
      { ...chapter, startSeconds: 0, title: 'In' },
      { ...chapter, startSeconds: 30.5, title: 'Out', url: 'https://example.org/out' },
    ],
    transcripts: [
      { url: 'https://example.org/1.vtt', type: 'text/vtt', language: 'pt-br', rel: null },
    ],
  });
});

test.each([
  ['Caf&eacute; &hellip; &unknown;', 'Café … &unknown;'],
  ['Q&A &amp; R&D &copy=1', 'Q&A & R&D &copy=1'],
  ['<![CDATA[Salt & <pepper> &amp;]]>', 'Salt & <pepper> &amp;'],
  ['It&amp;#8217;s', 'It’s'],
  ['I <3 a < b', 'I <3 a < b'],
  ['The &lt;b&gt; tag', 'The <b> tag'],
  ['One<!-- </item> -->\n  two', 'One two'],
  ['a\0b\x0b&#1;c&#xD800;', 'abc\ufffd'],
  [`${'x'.repeat(254)}😀`, 'x'.repeat(254)],
  ['', '1.mp3'],
])('the title %j is read as text', (written, title) => {
  expect(itemWith(`<title>${written}</title>`).title).toBe(title);
});

test('a comment that is left open loses no item', () => {
  const items = ['a <!-- b', 'c', 'd <!-- e -->'].map(
    (title, index) => `<item><title>${title}</title><enclosure url="/${index}.mp3"/></item>`,
  );

  expect(read(rss(items.join(''))).items.map(({ title }) => title)).toEqual(['a', 'c', 'd']);
});

const enclosureOf = (tags: string) => read(rss(`<item>${tags}</item>`)).items[0]?.enclosure;

test.each([
  ['<enclosure url="/a.MP3?x=1" type="application/octet-stream"/>', 'audio/mpeg'],
  ['<enclosure url="/a.m4a"/>', 'audio/mp4'],
  ['<enclosure url="/a.m4a" type="video/mp4"/>', 'audio/mp4'],
  ['<enclosure url="/play" type="mp3"/>', 'audio/mpeg'],
  ['<enclosure url="/get.php?file=a.opus&id=1" type=""/>', 'audio/ogg'],
  ['<enclosure url="/play" type="Audio/OGG; codecs=opus"/>', 'audio/ogg'],
  ['<enclosure url="/a.jpg" type="image/jpeg"/><enclosure url="/a.wav"/>', 'audio/wav'],
  ['<media:content url="/a.flac"/><enclosure url="/a.mp3"/>', 'audio/mpeg'],
  ['<media:group><media:content url="/a.flac"/></media:group>', 'audio/flac'],
  [
    '<enclosure url="/7" type="binary/octet-stream"/><itunes:duration>9</itunes:duration>',
    'audio/mpeg',
  ],
  ['<enclosure url="/7" type="video/mp4"/><itunes:duration>9</itunes:duration>', undefined],
  ['<enclosure url="/7.mov"/><itunes:duration>9</itunes:duration>', undefined],
  ['<enclosure url="/7"/>', undefined],
  ['<enclosure url="/a.pdf" type="application/pdf"/>', undefined],
  ['<enclosure url="/a.mp4" type="video/mp4"/>', undefined],
  ['<enclosure url="" type="audio/mpeg"/>', undefined],
  ['<enclosure url="file:///a.mp3" type="audio/mpeg"/>', undefined],
])('%s gives audio of type %s', (tags, type) => {
  expect(enclosureOf(tags)?.type).toBe(type);
});

test.each([
  [' https://Example.org:443/a b/é.mp3 ', 'https://Example.org:443/a b/é.mp3'],
  ['http://example.org/a.mp3?a&copy=1&amp;reg=2', 'http://example.org/a.mp3?a&copy=1&reg=2'],
  ['//cdn.example.org/a.mp3', 'https://cdn.example.org/a.mp3'],
  ['../a.mp3', 'https://example.org/a.mp3'],
])('the audio address %j becomes %j', (written, url) => {
  expect(enclosureOf(`<enclosure url="${written}"/>`)?.url).toBe(url);
});

test.each([
  ['1234', 1234],
  ['0', null],
  ['12 MB', null],
  ['2147483648', null],
])('a length of %j is %j bytes', (length, sizeBytes) => {
  expect(enclosureOf(`<enclosure url="/a.mp3" length="${length}"/>`)?.sizeBytes).toBe(sizeBytes);
});
