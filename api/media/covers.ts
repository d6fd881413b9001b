import { Readable } from 'node:stream';
import { z } from '@hono/zod-openapi';
import sharp from 'sharp';
import type { Database } from '../platform/database/index.ts';
import { toFlag, type Flag } from '../platform/database/schema.ts';
import type { FileRule, ReceivedFile } from '../platform/http/body.ts';
import { invalid, notFound } from '../platform/http/problem.ts';
import { sendFile } from '../platform/http/send-file.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { HOUR_MS, MB } from '../platform/units.ts';
import {
  COVER_FILES,
  FEED_PX,
  PAGE_WIDTHS,
  renderDrawing,
  renderSizes,
  squareJpeg,
  type RenderedCover,
} from './cover-files.ts';

export const COVER_FILE: FileRule = { field: 'cover', maxBytes: 25 * MB };

const MAX_PIXELS = 120_000_000;
const ACCEPTED_FORMATS = ['jpeg', 'png', 'webp', 'gif', 'tiff', 'heif'];

export const coverKey = (id: string) => `covers/${id}`;

export const coverSchema = z
  .object({
    url: z.url().describe('A square JPEG of 1400 to 3000 px.'),
    share_url: z.url().describe('A JPEG of 600 px, for link previews.'),
    sizes: z.array(z.object({ width: z.int(), path: z.string() })),
    color: z.string().describe('Its main colour, to show while it loads.'),
    generated: z.boolean(),
  })
  .openapi('Cover');

export type Cover = z.infer<typeof coverSchema>;

export interface CoverColumns {
  cover_id: string;
  cover_color: string;
  cover_generated: Flag;
}

export function presentCover(siteUrl: string, row: CoverColumns): Cover {
  const folder = `/media/covers/${row.cover_id}`;
  return {
    url: `${siteUrl}${folder}/cover.jpg`,
    share_url: `${siteUrl}${folder}/share.jpg`,
    sizes: PAGE_WIDTHS.map((width) => ({ width, path: `${folder}/${width}.webp` })),
    color: row.cover_color,
    generated: row.cover_generated === 1,
  };
}

const unusable = (cause: string, status = 415) =>
  invalid(
    'cover',
    `${cause} Use a JPEG, PNG or WebP picture, ideally square and 1400 px or more.`,
    status,
  );

async function readPicture({ path, sizeBytes }: ReceivedFile): Promise<Buffer> {
  if (sizeBytes === 0) throw unusable('This file is empty.', 422);
  const picture = sharp(path, { limitInputPixels: false, failOn: 'error' });
  const facts = await picture.metadata().catch(() => undefined);
  if (!facts || !ACCEPTED_FORMATS.includes(facts.format)) {
    throw unusable(
      facts
        ? `${facts.format.toUpperCase()} is not accepted.`
        : 'This file is not a picture that can be read.',
    );
  }
  if (facts.compression === 'hevc') throw unusable('HEIC is not accepted.');
  if (facts.width * facts.height > MAX_PIXELS) {
    throw unusable(`This picture is larger than the limit of ${MAX_PIXELS / 1e6} megapixels.`, 413);
  }

  const sizePx = Math.max(FEED_PX.min, Math.min(facts.width, facts.height, FEED_PX.max));
  return squareJpeg(picture, sizePx).catch(() => {
    throw unusable('This picture is damaged or cut off.', 422);
  });
}

async function store(
  { db, storage, scratch }: Platform,
  { color, files }: RenderedCover,
  generated: boolean,
) {
  await scratch.requireRoom(files.reduce((sum, { content }) => sum + content.length, 0));
  const id = newId();
  // The row comes first, so that the sweep finds the files if the caller never uses them.
  await db
    .insertInto('images')
    .values({ id, color, generated: toFlag(generated), keep_until: Date.now() + HOUR_MS })
    .execute();

  await Promise.all(
    files.map(({ name, content }) =>
      storage.put(`${coverKey(id)}/${name}`, Readable.from(content)),
    ),
  );
  return id;
}

/** Stores the picture in every size and gives its id. It goes again unless `keepCover` follows. */
export const saveCover = async (platform: Platform, file: ReceivedFile) =>
  store(platform, await renderSizes(await readPicture(file)), false);

export const generateCover = async (platform: Platform, seed: string) =>
  store(platform, await renderDrawing(seed), true);

/** From now on the cover lasts exactly as long as something shows it. */
export async function keepCover(trx: Database, id: string) {
  await trx.updateTable('images').set({ keep_until: 0 }).where('id', '=', id).execute();
}

export async function sendCover(
  request: Request,
  { storage }: Platform,
  { id, file }: { id: string; file: string },
  cacheControl: string,
) {
  if (!COVER_FILES.includes(file)) throw notFound('file');
  const key = `${coverKey(id)}/${file}`;
  const contentType = file.endsWith('.jpg') ? 'image/jpeg' : 'image/webp';
  const stored = { key, contentType, etag: `"${id}"`, cacheControl, ...(await storage.stat(key)) };
  return sendFile(request, storage, stored);
}
