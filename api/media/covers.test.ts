import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { createEpisode, createProgram, openSite, picture } from '../../tests/support/api.ts';

async function coverFrom(source) {
  const site = await openSite();
  const { cover } = await createProgram(await site.member(), { cover: await source?.toBuffer() });
  const { bytes } = await site.guest.get(cover.url);
  return { site, cover, served: sharp(bytes), facts: await sharp(bytes).metadata() };
}

/** Red, green and blue at a point, each as 0 or 1, since JPEG shifts the exact values. */
async function colourAt(image, left, top) {
  const pixel = await image.clone().extract({ left, top, width: 1, height: 1 }).raw().toBuffer();
  return [...pixel].map((value) => Math.round(value / 255));
}

const FOR_APPLE = { format: 'jpeg', space: 'srgb', channels: 3, hasAlpha: false, density: 72 };

test('a cover comes in sizes for pages, link previews and podcast directories', async () => {
  const { site, cover } = await coverFrom(picture(2000, 1500).jpeg());
  const served = [];
  for (const address of [cover.url, cover.share_url, ...cover.sizes.map(({ path }) => path)]) {
    const { headers, bytes } = await site.guest.get(address);
    const { format, width, height } = await sharp(bytes).metadata();
    expect(headers['content-type']).toBe(`image/${format}`);
    expect((await site.guest.head(address)).headers).toEqual(headers);
    expect((await site.guest.get(address, { 'if-none-match': headers.etag })).status).toBe(304);
    served.push(`${width}x${height} ${format}`);
  }

  expect(served).toEqual([
    '1500x1500 jpeg',
    '600x600 jpeg',
    '96x96 webp',
    '192x192 webp',
    '320x320 webp',
    '480x480 webp',
    '640x640 webp',
  ]);
  expect(cover).toMatchObject({ generated: false, color: expect.stringMatching(/^#0.0.f.$/) });
  expect((await site.guest.get(cover.url.replace('cover.jpg', '97.webp'))).status).toBe(404);
});

test.each([
  ['no picture', undefined, 1400],
  ['a tiny GIF', picture(1).gif(), 1400],
  ['a huge JPEG', picture(3200).jpeg(), 3000],
  ['a WebP', picture(8).webp(), 1400],
  ['an AVIF', picture(16).avif(), 1400],
  ['a 16-bit grey PNG', picture(8).toColourspace('grey16').png(), 1400],
])('%s gives art that Apple accepts', async (_kind, source, px) => {
  expect((await coverFrom(source)).facts).toMatchObject({ ...FOR_APPLE, width: px, height: px });
});

test('transparency turns white', async () => {
  const { facts, served } = await coverFrom(picture(8, 8, '#00000000').png());
  expect(facts).toMatchObject(FOR_APPLE);
  expect(await colourAt(served, 700, 700)).toEqual([1, 1, 1]);
});

test("a printer's CMYK picture keeps its colour", async () => {
  const { facts, served } = await coverFrom(picture(8, 8, '#f00').toColourspace('cmyk').jpeg());
  expect(facts).toMatchObject(FOR_APPLE);
  expect(await colourAt(served, 700, 700)).toEqual([1, 0, 0]);
});

test("a phone's sideways photo is turned upright, and loses its private notes", async () => {
  const redOnTheLeft = await picture(32, 64)
    .extend({ left: 32, background: '#f00' })
    .png()
    .toBuffer();
  const photo = sharp(redOnTheLeft)
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD0: { ImageDescription: 'At home' }, IFD3: { GPSMapDatum: 'At home' } })
    .withXmp('<x:xmpmeta xmlns:x="adobe:ns:meta/">At home</x:xmpmeta>');
  const { site, cover, facts, served } = await coverFrom(photo.jpeg());

  expect(await colourAt(served, 1300, 100)).toEqual([1, 0, 0]);
  expect(await colourAt(served, 100, 1300)).toEqual([0, 0, 1]);
  expect(facts.orientation ?? 1).toBe(1);
  for (const address of [cover.url, cover.share_url, cover.sizes[0].path]) {
    expect((await site.guest.get(address)).bytes.includes('At home'), address).toBe(false);
  }
});

async function pngThatClaims(px) {
  const png = await picture(8).png().toBuffer();
  png.writeUInt32BE(px, 16);
  png.writeUInt32BE(px, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script/></svg>';
const jpeg = await picture(800).jpeg().toBuffer();

test.each([
  ['This file is empty.', Buffer.alloc(0), 422],
  ['This file is not a picture that can be read.', Buffer.from('Notes'), 415],
  ['SVG is not accepted.', Buffer.from(SVG), 415],
  ['This picture is damaged or cut off.', jpeg.subarray(0, jpeg.length / 2), 422],
  ['This picture is larger than the limit of 120 megapixels.', await pngThatClaims(20_000), 413],
])('"%s" is said beside the field, and nothing is left', async (cause, cover, status) => {
  const site = await openSite();
  const ada = await site.member();

  expect((await ada.post('/api/programs', { title: 'Art', cover })).body).toMatchObject({
    status,
    errors: {
      cover: [`${cause} Use a JPEG, PNG or WebP picture, ideally square and 1400 px or more.`],
    },
  });
  expect((await ada.get('/api/user/programs')).body.data).toEqual([]);
  expect(await site.files()).toEqual([]);
});

test('a new cover has a new address, and the old files go', async () => {
  const site = await openSite();
  const ada = await site.member();
  const { id, cover: first } = await createProgram(ada);
  const change = async (fields) => (await ada.post('/api/programs/update', { id, ...fields })).body;

  expect((await change({ cover: jpeg })).cover.generated).toBe(false);
  expect((await ada.get(first.url)).status).toBe(404);
  const { cover: last } = await change({ remove_cover: true });
  expect(last.generated).toBe(true);
  await site.worker.drain();
  expect(await site.files()).toHaveLength(7);
  expect((await site.guest.get(last.url)).status).toBe(200);
});

test("an episode has a cover of its own, or goes back to the program's", async () => {
  const site = await openSite();
  const ada = await site.member();
  const { id, ...own } = await createEpisode(ada, { cover: jpeg });
  expect(own).toMatchObject({ has_own_cover: true, cover: { generated: false } });

  const { body } = await ada.post('/api/episodes/update', { id, remove_cover: true });
  expect(body).toMatchObject({ has_own_cover: false, cover: { generated: true } });
  await site.worker.drain();
  expect(await site.files()).toHaveLength(8);
});
