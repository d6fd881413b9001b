import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readNowPlaying } from './metadata.ts';
import { BadRequestError, createRequestParser } from './request.ts';

const latin1 = (text: string) => Buffer.from(text, 'latin1');
const parse = (text: string) => createRequestParser().push(latin1(text));

const FFMPEG =
  'PUT /caf%C3%A9 HTTP/1.1\r\nExpect: 100-continue\r\nIce-Name: Voil\xc3\xa0\r\n' +
  'ice-genre:Vari\xe9t\xe9\r\nAuthorization: Basic c291cmNlOms6ZXk=\r\n\r\n';
const LEGACY = 'SOURCE /m ICE/1.0\nContent-Type: audio/mpeg\n\n\xff\xfb\r\n\r\n';
const PROBE = 'OPTIONS * HTTP/1.1\r\nUpgrade: TLS/1.0, HTTP/1.1\r\n\r\n';

test('the requests of encoders are read, with the audio that came along', () => {
  expect(parse(FFMPEG)?.request).toEqual({
    method: 'PUT',
    path: '/café',
    query: new Map(),
    headers: new Map([
      ['expect', '100-continue'],
      ['ice-name', 'Voilà'],
      ['ice-genre', 'Variété'],
      ['authorization', 'Basic c291cmNlOms6ZXk='],
    ]),
    credentials: { username: 'source', password: 'k:ey' },
  });
  expect(parse(LEGACY)).toMatchObject({
    request: { method: 'SOURCE', path: '/m' },
    rest: latin1('\xff\xfb\r\n\r\n'),
  });
  expect(parse(PROBE)?.request).toMatchObject({ method: 'OPTIONS', path: '*' });
  expect(parse(PROBE)?.request.credentials).toBeUndefined();
  expect(parse(FFMPEG.slice(0, -1))).toBeUndefined();
  expect(parse(`SOURCE /m HTTP/1.0\r\n\r\n${'x'.repeat(20_000)}`)?.rest).toHaveLength(20_000);
});

test.each([
  ['a TLS hello, at its first byte', '\x16'],
  ['a SHOUTcast password', 'secret\r\n'],
  ['HTTP/2', 'PRI * HTTP/2.0\r\n'],
  ['a NUL in the path', 'GET /%00 HTTP/1.0\r\n'],
  ['a broken header', 'GET / HTTP/1.0\r\nno colon\r\n'],
  ['a long line', `GET /${'a'.repeat(8192)}`],
  ['a long head', `GET / HTTP/1.0\r\n${'a: b\r\n'.repeat(1400)}\r\n`],
])('%s is refused', (_, text) => {
  expect(() => parse(text)).toThrow(BadRequestError);
});

test.each([
  ['ezstream', 'charset=UTF%2d8&artist=Bj%c3%b6rk&title=J%c3%b3ga', 'Björk - Jóga'],
  ['Liquidsoap', 'charset=UTF-8&song=A+-+B%2B&artist=X&title=Y', 'A - B+'],
  ['BUTT', 'song=100% Caf\xc3\xa9 HTTP/1.1 voil\xc3\xa0?', '100% Café HTTP/1.1 voilà?'],
  ['Mixxx', 'song=Caf%E9', 'Café'],
  ['another charset', 'charset=windows-1251&song=%CA%E8%ED%EE', 'Кино'],
  ['a wrong charset', 'charset=UTF-8&song=Caf%E9', 'Café'],
  ['an unknown charset', 'charset=runes&song=&title=Caf%C3%A9', 'Café'],
  ['several lines', 'song=%20a%00%01%0D%0Ab', 'a b'],
  ['a long title', `song=${'a'.repeat(254)}%F0%9F%8E%B5`, 'a'.repeat(254)],
  ['no title', 'song=', ''],
])('what is playing is read from %s', (_, fields, title) => {
  const { query } = parse(`GET /admin/metadata?mount=%2flive&${fields} HTTP/1.0\r\n\r\n`).request;
  expect(query.get('mount')).toEqual(latin1('/live'));
  expect(readNowPlaying(query)).toBe(title);
});

function outcome(bytes: Buffer, chunkBytes: number) {
  const parser = createRequestParser();
  try {
    for (let at = 0; at < bytes.length; at += chunkBytes) {
      const parsed = parser.push(bytes.subarray(at, at + chunkBytes));
      if (!parsed) continue;
      const rest = Buffer.concat([parsed.rest, bytes.subarray(at + chunkBytes)]).toString('hex');
      return { ...parsed.request, rest, title: readNowPlaying(parsed.request.query) };
    }
    return 'unfinished';
  } catch (error) {
    if (error instanceof BadRequestError) return error.message;
    throw error;
  }
}

test('a request with junk in it gives the same result however it is split', () => {
  const head = fc.constantFrom(
    FFMPEG,
    LEGACY,
    PROBE,
    'GET /m?charset=utf-8&song=a HTTP/1.0\n\n',
    '',
  );
  const junk = fc.oneof(
    fc.uint8Array().map((bytes) => Buffer.from(bytes).toString('latin1')),
    fc.string({ unit: fc.constantFrom(...'\r\n %?&=:0aF') }),
    fc.integer({ min: 8000, max: 8200 }).map((length) => 'a'.repeat(length)),
  );
  return fc.assert(
    fc.property(
      head,
      junk,
      fc.nat(150),
      fc.integer({ min: 1, max: 40 }),
      (text, extra, at, size) => {
        const bytes = latin1(text.slice(0, at) + extra + text.slice(at));
        expect(outcome(bytes, size)).toEqual(outcome(bytes, Infinity));
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
