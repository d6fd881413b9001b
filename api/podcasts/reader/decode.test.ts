import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { numberedItem, read, rss } from '../../../tests/support/feed-samples.ts';
import { UnreadableError } from './index.ts';

const feed = rss(
  `\n<title>Café Über</title>\n${numberedItem(1, '<description>é\nü</description>')}`,
);
const declared = (encoding: string, text = feed) =>
  `<?xml version="1.0" encoding="${encoding}"?>\n${text}`;
const latin1 = (text: string) => Buffer.from(text, 'latin1');
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

test.each([
  ['a BOM and blank lines', `\ufeff\n\n ${declared('UTF-8')}`],
  ['a warning from the server', `<br />\n<b>Notice</b>: line 3<br />${declared('UTF-8')}`],
  ['a warning in brackets', `[warn] no cache\n${feed}`],
  ['junk after the end', `${feed}<script>count()</script>\0\0`],
  ['CRLF', feed.replaceAll('\n', '\r\n')],
  ['CR', feed.replaceAll('\n', '\r')],
  ['upper-case tags', feed.replace(/<\/?\w+| url/g, (name) => name.toUpperCase())],
  ['single quotes and spaces', feed.replace(/="([^"]*)"/g, " = ' $1 ' ")],
  ['Latin-1', latin1(declared('ISO-8859-1'))],
  ['Latin-1 without a label', latin1(feed)],
  ['Latin-1 labelled as UTF-8', latin1(declared('UTF-8'))],
  ['UTF-8 labelled as Latin-1', declared('ISO-8859-1')],
  ['UTF-8 labelled as UTF-16', declared('UTF-16')],
  ['an unknown label', declared('house-style')],
  ['UTF-8 with a Latin-1 letter', latin1(feed.replace('Ü', '\xc3\x9c'))],
  ['UTF-16LE', utf16(`\ufeff${declared('UTF-8')}`)],
  ['UTF-16BE', utf16(`\ufeff${feed}`).swap16()],
  ['UTF-16LE without a BOM', utf16(feed)],
  ['UTF-16BE without a BOM', utf16(feed).swap16()],
  ['gzip', gzipSync(feed)],
])('a feed saved with %s reads the same', (_, saved) => {
  expect(read(saved)).toEqual(read(feed));
  expect(read(saved).channel.title).toBe('Café Über');
});

test.each([
  ['Shift_JIS', 'text/xml; charset=ISO-8859-1', '\x95\x5c\x8e\x86', '表紙'],
  ['ISO-2022-JP', null, '\x1b$B$"\x1b(B', 'あ'],
  ['', 'text/xml; charset="windows-1251"', '\xcc\xe8\xf0', 'Мир'],
  ['UTF-8', 'text/xml; charset=koi8-r', '\xed\xc9\xd2', 'Мир'],
  ['ISO-8859-1', null, '\x93Hi\x94 \x80', '“Hi” €'],
])('a feed declared as %j and served as %j is decoded', (encoding, type, bytes, title) => {
  const saved = latin1(declared(encoding, rss(`<title>${bytes}</title>`)));
  expect(read(saved, type).channel.title).toBe(title);
});

test.each([
  [' \n', 'it is empty'],
  ['Not found', 'but plain text'],
  ['{"items":[]}', 'but JSON'],
  ['ID3\x04\0', 'but an audio or video file'],
  [latin1('\xff\xfb\x90\0'), 'but an audio or video file'],
  ['%PDF-1.7', 'but a PDF document'],
  ['<opml><body/></opml>', 'but an OPML list of feeds'],
  ['<Error>AccessDenied</Error>', 'begins with <error>'],
  ['<html><svg><rdf:RDF><cc:Work/></rdf:RDF></svg></html>', 'but a web page'],
  [
    '<!DOCTYPE html><link rel=alternate type="application/rss+xml" href=/rss>',
    'but a web page. It names a feed, so try https://example.org/rss',
  ],
  ['<rss><channel><title>Sh', 'cut off'],
  [rss(''), 'no title and no items'],
  [latin1('\x1f\x8bnot really gzip'), 'damaged'],
])('unreadable document %# is refused with its cause', (document, cause) => {
  expect(() => read(document)).toThrow(UnreadableError);
  expect(() => read(document)).toThrow(cause);
});

test('gzip that unpacks past the limit is refused', () => {
  const megabyte = gzipSync(Buffer.alloc(2 ** 20, ' '));
  expect(() => read(Buffer.concat(Array(129).fill(megabyte)))).toThrow('larger than 128 MB');
});
