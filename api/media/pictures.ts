// Avatars and the pictures of posts, which need none of a cover's sizes for directories.
import { Readable } from 'node:stream';
import type { ResizeOptions } from 'sharp';
import type { Database } from '../platform/database/index.ts';
import type { FileRule, ReceivedFile } from '../platform/http/body.ts';
import { notFound } from '../platform/http/problem.ts';
import { route } from '../platform/http/route.ts';
import { sendPicture } from '../platform/http/send-picture.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { moveToTrash } from '../platform/trash.ts';
import { HOUR_MS } from '../platform/units.ts';
import { loadSharp } from './load-sharp.ts';
import { MAX_PICTURE_BYTES, renderPicture } from './picture-input.ts';

export const AVATAR_FILE = {
  field: 'avatar',
  maxBytes: MAX_PICTURE_BYTES,
} as const satisfies FileRule;
export const PICTURE_FILE = {
  field: 'picture',
  maxBytes: MAX_PICTURE_BYTES,
} as const satisfies FileRule;

const KINDS = {
  avatar: { widths: [96, 256], largest: { width: 256, height: 256 } },
  picture: {
    widths: [240, 720, 1440],
    largest: { width: 1440, height: 2880, fit: 'inside', withoutEnlargement: true },
  },
} satisfies Record<string, { widths: number[]; largest: ResizeOptions }>;

export type PictureKind = keyof typeof KINDS;

export const pictureKey = (id: string) => `pictures/${id}`;

/** Nothing is enlarged, so a narrow picture has fewer sizes. */
const widthsOf = (kind: PictureKind, fullWidth: number) =>
  KINDS[kind].widths.filter((_, index, widths) => (widths[index - 1] ?? 0) < fullWidth);

export const largestPictureKey = (kind: PictureKind, id: string, fullWidth = Infinity) =>
  `${pictureKey(id)}/${Math.max(...widthsOf(kind, fullWidth))}.webp`;

/** From small to large. */
export const pictureSizes = (kind: PictureKind, id: string, fullWidth = Infinity) =>
  widthsOf(kind, fullWidth).map((px) => ({
    width: Math.min(px, fullWidth),
    path: `/media/pictures/${id}/${px}.webp`,
  }));

/** Stores the picture in every size and gives its id. It goes again unless `keepPicture` follows. */
export async function savePicture(
  { db, storage, scratch }: Platform,
  kind: PictureKind,
  file: ReceivedFile,
) {
  const { data, info } = await renderPicture(file, { field: kind }, (picture) =>
    picture
      .autoOrient()
      .resize(KINDS[kind].largest)
      .toColourspace('srgb')
      .raw()
      .toBuffer({ resolveWithObject: true }),
  );
  const { width, height, channels } = info;
  const sharp = await loadSharp();
  const files = await Promise.all(
    widthsOf(kind, width).map(async (px) => {
      const scaled = sharp(data, { raw: { width, height, channels } }).resize(Math.min(px, width));
      return { name: `${px}.webp`, content: await scaled.webp({ quality: 74 }).toBuffer() };
    }),
  );
  const size_bytes = files.reduce((sum, { content }) => sum + content.length, 0);
  await scratch.requireRoom(size_bytes);
  const id = newId();
  // The row comes first, so that the sweep finds the files if the caller never uses them.
  await db
    .insertInto('pictures')
    .values({ id, width, height, size_bytes, keep_until: Date.now() + HOUR_MS })
    .execute();
  await Promise.all(
    files.map(({ name, content }) =>
      storage.put(`${pictureKey(id)}/${name}`, Readable.from(content)),
    ),
  );
  return id;
}

/** From now on the picture lasts exactly as long as something shows it. */
export async function keepPicture(trx: Database, id: string) {
  await trx.updateTable('pictures').set({ keep_until: 0 }).where('id', '=', id).execute();
}

export async function sweepPictures({ db, storage }: Platform) {
  const unused = await db
    .selectFrom('pictures')
    .leftJoin('users', 'users.avatar_id', 'pictures.id')
    .leftJoin('posts', 'posts.picture_id', 'pictures.id')
    .select('pictures.id')
    .where('keep_until', '<', Date.now())
    .where('users.id', 'is', null)
    .where('posts.id', 'is', null)
    .execute();
  for (const { id } of unused) {
    await moveToTrash({ db, storage }, pictureKey(id), 'Picture');
    await db.deleteFrom('pictures').where('id', '=', id).execute();
  }
}

/** A suspended member's pictures go off the site with them. */
async function widthsShown(db: Database, id: string): Promise<number[]> {
  const members = db.selectFrom('users').select('users.id').where('users.suspended', '=', 0);
  if (await members.where('avatar_id', '=', id).executeTakeFirst()) return KINDS.avatar.widths;
  const picture = await members
    .innerJoin('posts', 'posts.author_id', 'users.id')
    .innerJoin('pictures', 'pictures.id', 'posts.picture_id')
    .select('pictures.width')
    .where('pictures.id', '=', id)
    .executeTakeFirst();
  return picture ? widthsOf('picture', picture.width) : [];
}

export const pictureRoute = route({
  method: 'get',
  path: '/media/pictures/{id}/{file}',
  atRoot: true,
  summary: "An avatar or a post's picture, in one of its sizes",
  access: 'anyone',
  produces: 'image/webp',
  async handle({ platform: { db, storage }, params: { id, file }, http }) {
    const widths = await widthsShown(db, id);
    if (!widths.some((px) => file === `${px}.webp`)) throw notFound('file');
    const key = `${pictureKey(id)}/${file}`;
    return sendPicture(http.req.raw, storage, {
      key,
      contentType: 'image/webp',
      etag: `"${id}"`,
      cacheControl: 'private, max-age=86400',
    });
  },
});
