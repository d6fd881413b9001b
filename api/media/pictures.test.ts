import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { bodyOf, openSite, passTime, picture, scratchFolder } from '../../tests/support/api.ts';
import { pictureSizes, savePicture, sweepPictures } from './pictures.ts';

async function postPicture(file: Buffer) {
  const site = await openSite();
  const ada = await site.member();
  const answer = await ada.post('/api/posts', { title: 'News', body: 'Look.', picture: file });
  return { site, answer, sizes: answer.body.picture?.sizes };
}

async function measure(site, sizes) {
  const files = await Promise.all(sizes.map(({ path }) => site.guest.get(path)));
  const facts = await Promise.all(files.map(({ bytes }) => sharp(bytes).metadata()));
  expect(facts.map(({ width }) => width)).toEqual(sizes.map(({ width }) => width));
  return facts.map(({ width, height }) => `${width}x${height}`);
}

test.each([
  [2000, 1000, ['240x120', '720x360', '1440x720']],
  [500, 250, ['240x120', '500x250']],
  [240, 240, ['240x240']],
  [100, 5760, ['50x2880']],
  [5000, 1, ['240x1', '720x1', '1440x1']],
])(
  'a picture of %i by %i keeps its shape and is never enlarged',
  async (width, height, expected) => {
    const { site, sizes } = await postPicture(await picture(width, height).png().toBuffer());
    expect(await measure(site, sizes)).toEqual(expected);
  },
);

test("a phone's photo is turned upright, and loses its metadata", async () => {
  const photo = picture(200, 100)
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD0: { Artist: 'Ada' } });
  const { site, sizes } = await postPicture(await photo.jpeg().toBuffer());

  expect(await measure(site, sizes)).toEqual(['100x200']);
  expect(
    (await sharp((await site.guest.get(sizes[0].path)).bytes).metadata()).exif,
  ).toBeUndefined();
});

test.each([
  ['grey', () => picture(8, 8, '#808080').toColourspace('b-w').png(), 255],
  ['16-bit', () => picture(8, 8, '#808080').toColourspace('rgb16').png(), 255],
  ['CMYK', () => picture(8, 8, '#808080').toColourspace('cmyk').jpeg(), 255],
  ['see-through', () => picture(8, 8, '#80808080').png(), 128],
])('a %s picture keeps its colour', async (_, make, alpha) => {
  const { site, sizes } = await postPicture(await make().toBuffer());
  const pixels = await sharp((await site.guest.get(sizes[0].path)).bytes)
    .ensureAlpha()
    .raw()
    .toBuffer();

  // Inks cannot give back every colour exactly.
  for (const channel of pixels.subarray(0, 3)) expect(Math.abs(channel - 128)).toBeLessThan(20);
  expect(pixels[3]).toBe(alpha);
});

test('a picture that is cut off is refused by that name', async () => {
  const whole = await picture(600).jpeg().toBuffer();
  const { site, answer } = await postPicture(whole.subarray(0, whole.length / 2));

  expect(answer.body.errors.picture[0]).toContain('damaged or cut off');
  expect(await site.files()).toEqual([]);
});

test('only its own sizes are served, and none once its member is suspended', async () => {
  const { site, sizes } = await postPicture(await picture(100).png().toBuffer());
  const [{ path }] = sizes;
  const { status, headers } = await site.guest.get(path);

  expect([status, headers['content-type']]).toEqual([200, 'image/webp']);
  expect((await site.guest.get(path, { 'if-none-match': headers.etag })).status).toBe(304);
  for (const other of ['96.webp', '720.webp', '240.png']) {
    expect((await site.guest.get(path.replace('240.webp', other))).status).toBe(404);
  }
  bodyOf(await (await site.admin()).post('/api/admin/users/ada', { suspended: true }));
  expect((await site.guest.get(path)).status).toBe(404);
});

test('an avatar is square, and one that was never used is swept after an hour', async () => {
  const site = await openSite();
  const ada = await site.member();
  const [path, bytes] = [join(await scratchFolder(), 'me'), await picture(90, 40).png().toBuffer()];
  await writeFile(path, bytes);
  const save = () => savePicture(site.platform, 'avatar', { path, sizeBytes: bytes.length });
  const [used, unused] = [await save(), await save()];
  await site.db.updateTable('users').set({ avatar_id: used }).where('id', '=', ada.id).execute();

  expect((await site.guest.get(`/media/pictures/${unused}/96.webp`)).status).toBe(404);
  await sweepPictures(site.platform);
  expect(await site.files()).toHaveLength(4);
  passTime(3_600_001);
  await sweepPictures(site.platform);
  expect(await site.files()).toHaveLength(2);
  expect(await measure(site, pictureSizes('avatar', used))).toEqual(['96x96', '256x256']);
});
