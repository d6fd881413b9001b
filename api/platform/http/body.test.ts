import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formOf, openSite } from '../../../tests/support/api.ts';

const PREVIEW = '/api/episodes/preview';
const JSON_TYPE = { 'content-type': 'application/json' };
const MULTIPART = { 'content-type': 'multipart/form-data; boundary=b' };
const FILE_PART = '--b\r\nContent-Disposition: form-data; name="file"; filename="a.mp3"\r\n\r\n';

test('a call takes JSON, a plain form or a multipart form alike', async () => {
  const ada = await (await openSite()).member();
  const fields = { description: 'Grüße 🎙' };
  for (const body of [fields, new URLSearchParams(fields), formOf(fields)]) {
    expect((await ada.post(PREVIEW, body)).body).toEqual({ description_html: '<p>Grüße 🎙</p>' });
  }
});

test('a body that cannot be read is refused with the reason', async () => {
  const ada = await (await openSite()).member();
  expect((await ada.post(PREVIEW, '{"description":', JSON_TYPE)).body).toMatchObject({
    status: 400,
    detail: expect.stringContaining('The body is not valid JSON.'),
  });
  expect((await ada.post(PREVIEW, 'description')).body).toMatchObject({
    status: 415,
    detail: 'Send JSON or a form, with the matching Content-Type header.',
  });
  for (const notAnObject of ['null', '[]', '7']) {
    expect((await ada.post(PREVIEW, notAnObject, JSON_TYPE)).status).toBe(422);
  }
});

test('more than 256 kB of text is refused, also beside a file', async () => {
  const ada = await (await openSite()).member();
  const half = 'x'.repeat(140_000);
  const answers = [
    await ada.post(PREVIEW, { half, description: half }),
    await ada.post(PREVIEW, formOf({ half, description: half })),
    await ada.post('/api/programs', formOf({ title: 'Long', one: half, other: half })),
    await ada.post('/api/programs', formOf({ title: 'Long', one: half + half })),
  ];
  for (const { body } of answers) {
    expect(body).toMatchObject({
      status: 413,
      detail: 'A request may carry at most 256 kB of text.',
    });
  }
});

test('a form with too many fields is refused rather than read in part', async () => {
  const ada = await (await openSite()).member();
  const filler = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`f${index}`, '']));
  expect((await ada.post(PREVIEW, formOf({ ...filler, description: 'Last' }))).body).toMatchObject({
    status: 413,
    detail: 'A form may have at most 50 fields.',
  });
});

test('a file that never ends is cut off at its limit, and leaves nothing', async () => {
  const site = await openSite();
  const ada = await site.member();
  async function* endless() {
    yield Buffer.from(FILE_PART.replace('"file"', '"cover"'));
    for (;;) yield Buffer.alloc(1_000_000);
  }

  const { body } = await ada.post('/api/programs', ReadableStream.from(endless()), MULTIPART);
  expect(body).toMatchObject({
    status: 413,
    errors: { cover: ['This file is larger than the limit of 25 MB.'] },
  });
  expect(await site.files()).toEqual([]);
});

test('a multipart body that ends early or has no boundary is refused', async () => {
  const site = await openSite();
  const ada = await site.member();
  for (const headers of [MULTIPART, { 'content-type': 'multipart/form-data' }]) {
    expect((await ada.post('/api/uploads', `${FILE_PART}ID3`, headers)).body).toMatchObject({
      status: 400,
      detail: 'The multipart body is malformed, or ended early. Send it again.',
    });
  }
  expect(await site.files()).toEqual([]);
});

test('multipart junk is always refused, and leaves nothing', async () => {
  const site = await openSite();
  const ada = await site.member();
  const piece = fc.oneof(
    fc.constantFrom(
      FILE_PART.replace('"file"', '"cover"'),
      `\r\n${FILE_PART}`,
      '\r\n--b\r\nContent-Disposition: form-data; name="__proto__"\r\n\r\n',
      '\r\n--b\r\nContent-Disposition: form-data\r\n\r\n',
      '\r\n--b\r\nContent-Disposition: form-data; name=x\r\nContent-Type: a/b; charset=c\r\n\r\n',
      '\r\n--b\r\n',
      '\r\n--b--',
      '\r\n',
    ),
    fc.string({ unit: 'binary' }),
  );
  await fc.assert(
    fc.property(fc.array(piece), async (pieces) => {
      const body = ReadableStream.from(pieces.map((text) => Buffer.from(text)));
      expect((await ada.post('/api/programs', body, MULTIPART)).status).toBeOneOf([400, 422]);
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(await site.files()).toEqual([]);
});
