import { Readable } from 'node:stream';
import { z } from '@hono/zod-openapi';
import type { Database } from '../platform/database/index.ts';
import { toFlag, type Flag } from '../platform/database/schema.ts';
import type { FileRule, ReceivedFile } from '../platform/http/body.ts';
import { notFound } from '../platform/http/problem.ts';
import { sendPicture } from '../platform/http/send-picture.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { HOUR_MS } from '../platform/units.ts';
import {
  COVER_FILES,
  FEED_PX,
  PAGE_WIDTHS,
  renderDrawing,
  renderSizes,
  squareJpeg,
  type RenderedCover,
} from './cover-files.ts';
import { MAX_PICTURE_BYTES, renderPicture } from './picture-input.ts';

export const COVER_FILE: FileRule = { field: 'cover', maxBytes: MAX_PICTURE_BYTES };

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

const readPicture = (file: ReceivedFile) =>
  renderPicture(
    file,
    { field: 'cover', ideal: ', ideally square and 1400 px or more' },
    (picture, { width, height }) =>
      squareJpeg(picture, Math.max(FEED_PX.min, Math.min(width, height, FEED_PX.max))),
  );

async function store(
  { db, storage, scratch }: Platform,
  { color, files }: RenderedCover,
  generated: boolean,
) {
  const size_bytes = files.reduce((sum, { content }) => sum + content.length, 0);
  await scratch.requireRoom(size_bytes);
  const id = newId();
  // The row comes first, so that the sweep finds the files if the caller never uses them.
  await db
    .insertInto('images')
    .values({
      id,
      color,
      size_bytes,
      generated: toFlag(generated),
      keep_until: Date.now() + HOUR_MS,
    })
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
  return sendPicture(request, storage, { key, contentType, etag: `"${id}"`, cacheControl });
}
