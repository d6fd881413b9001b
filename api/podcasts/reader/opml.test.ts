import { expect, test } from 'vitest';
import { readOpml } from './index.ts';

const opml = (body: string) => `<opml version="2.0">\n<body>${body}</body></opml>`;
const read = (document: string | Buffer) => readOpml(Buffer.from(document));
const list = opml(`<outline text="News">
  <outline text="Café & "Co"" xmlUrl="https://example.org/a?x=1&copy=2"/>
  <outline title="Again" xmlUrl="https://EXAMPLE.org/a?x=1&amp;copy=2"/>
  </outline><outline type="rss" url="https://example.org/b"/>`);

test.each([
  ['UTF-8', list],
  ['a BOM and CRLF', `\ufeff${list.replaceAll('\n', '\r\n')}`],
  ['Latin-1', Buffer.from(list, 'latin1')],
  ['UTF-16', Buffer.from(list, 'utf16le')],
  ['other case', list.replaceAll('xmlUrl', 'XMLURL').replaceAll('outline', 'Outline')],
])('a nested list saved with %s gives each feed once', (_, saved) => {
  expect(read(saved)).toEqual([
    { url: 'https://example.org/a?x=1&copy=2', title: 'Café & "Co"' },
    { url: 'https://example.org/b', title: null },
  ]);
});

test.each([
  ['feed://example.org/a', 'http://example.org/a'],
  ['ITPC://example.org/a', 'http://example.org/a'],
  ['feed:https://example.org/a', 'https://example.org/a'],
  [' example.org/a ', 'http://example.org/a'],
  ['ask Ann', 'ask Ann'],
])('the address %j means %j', (written, url) => {
  expect(read(opml(`<outline xmlUrl="${written}"/>`))[0].url).toBe(url);
});

const feeds = (length: number) =>
  opml(Array.from({ length }, (_, n) => `<outline xmlUrl="https://example.org/${n}"/>`).join(''));

test('a list may have 1,000 feeds', () => {
  expect(read(feeds(1000))).toHaveLength(1000);
});

test.each([
  ['more than 1,000 feeds', feeds(1001)],
  ['but a single feed', '<rss><channel/></rss>'],
  ['but a web page', '<html></html>'],
  ['cut off', feeds(3).slice(0, -30)],
  ['no outline with a feed address', opml('<outline text="News" xmlUrl=" "/>')],
])('a list is refused with "%s"', (cause, document) => {
  expect(() => read(document)).toThrow(cause);
});
