import { Readable } from 'node:stream';
import { loadSharp, MAX_PICTURE_BYTES, renderPicture } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { FileRule, ReceivedFile } from '../platform/http/body.ts';
import { notFound } from '../platform/http/problem.ts';
import { route } from '../platform/http/route.ts';
import { sendPicture } from '../platform/http/send-picture.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import type { Shelf } from '../platform/inventory.ts';
import { enqueue, type Job } from '../platform/jobs/job.ts';
import { moveToTrash } from '../platform/trash.ts';
import { HOUR_MS } from '../platform/units.ts';
import { loadSite, LOGO_FILES } from '../site/index.ts';

export const LOGO_FILE = { field: 'logo', maxBytes: MAX_PICTURE_BYTES } as const satisfies FileRule;

const logoKey = (id: string) => `logo/${id}`;

const shownLogo = (db: Database) => db.selectFrom('site').select('logo_id as id');

export const logoShelf: Shelf = {
  folder: 'logo',
  kind: 'Logo',
  used: shownLogo,
  needed: shownLogo,
};

export const removeLogoFiles: Job<{ id: string }> = {
  kind: 'operations.remove-logo',
  async run({ db, storage }, { id }) {
    if ((await loadSite(db)).logo_id !== id)
      await moveToTrash({ db, storage }, logoKey(id), 'Logo');
  },
};

/** The logo in the middle of an opaque square: of its own corner's colour, or else white. */
async function onBackground(square: Buffer, px: number, share: number) {
  const sharp = await loadSharp();
  const corner = sharp(square).extract({ left: 0, top: 0, width: 1, height: 1 });
  const [r, g, b] = await corner
    .flatten({ background: '#fff' })
    .toColourspace('srgb')
    .raw()
    .toBuffer();
  const input = await sharp(square)
    .resize(Math.round(px * share))
    .toBuffer();
  const background = { r, g, b };
  return sharp({ create: { width: px, height: px, channels: 3, background } })
    .composite([{ input }])
    .removeAlpha();
}

/** Stores every size and gives its id. A logo that is not square is padded, never cropped. */
export async function saveLogo({ db, storage, scratch }: Platform, file: ReceivedFile) {
  const { px: largest } = LOGO_FILES.large;
  const square = await renderPicture(file, LOGO_FILE, (picture) =>
    picture
      .autoOrient()
      .resize(largest, largest, { fit: 'contain', background: '#0000' })
      .png()
      .toBuffer(),
  );
  await scratch.requireRoom(square.length);
  const id = newId();
  // In case it never becomes the site's.
  await enqueue(db, removeLogoFiles, { id }, Date.now() + HOUR_MS);
  const sharp = await loadSharp();
  const storing = Object.values(LOGO_FILES).map(async (size) => {
    const { name, px, format } = size;
    const scaled =
      'share' in size ? await onBackground(square, px, size.share) : sharp(square).resize(px);
    const encoded = format === 'png' ? scaled.png({ palette: px < largest }) : scaled.webp();
    await storage.put(`${logoKey(id)}/${name}`, Readable.from(await encoded.toBuffer()));
  });
  await Promise.all(storing);
  return id;
}

export const logoRoute = route({
  method: 'get',
  path: '/media/logo/{id}/{file}',
  atRoot: true,
  summary: "The site's logo, in one of its sizes",
  access: 'anyone',
  produces: 'image/*',
  async handle({ platform: { db, storage }, params: { id, file }, http }) {
    const size = Object.values(LOGO_FILES).find(({ name }) => name === file);
    if (!size || (await loadSite(db)).logo_id !== id) throw notFound('file');
    const key = `${logoKey(id)}/${file}`;
    return sendPicture(http.req.raw, storage, {
      key,
      contentType: `image/${size.format}`,
      etag: `"${id}"`,
      cacheControl: 'public, max-age=31536000, immutable',
    });
  },
});
