// An upload's row, from reserving its room to becoming an episode's audio.
import type { Selectable } from 'kysely';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import { fileTooLarge, type FileRule } from '../platform/http/body.ts';
import { oneLine } from '../platform/http/fields.ts';
import { notFound, Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { discardFile, moveToTrash } from '../platform/trash.ts';
import { DAY_MS, GB } from '../platform/units.ts';
import { audioKey } from './assets.ts';
import { piecesOf } from './pieces/index.ts';
import { requireQuota } from './quota.ts';
import { whileLocked } from './upload-lock.ts';
import type { Upload } from './upload-schema.ts';

export const UPLOAD_LIFETIME_MS = DAY_MS;

export const AUDIO_FILE = {
  field: 'file',
  maxBytes: 2 * GB,
  async admit(platform, viewer, sizeBytes) {
    if (viewer) await requireQuota(platform, viewer, sizeBytes);
    // For a moment the file is on disk twice: as it arrived, and rewritten or in storage.
    await platform.scratch.requireRoom(2 * sizeBytes);
  },
} satisfies FileRule;

export type UploadRow = Selectable<Tables['uploads']>;
/** A store that is away has logged why, and the sweep removes them later. */
export const removePieces = (platform: Platform, id: string) =>
  piecesOf(platform, id)
    .remove()
    .catch((error: unknown) => {
      if (!(error instanceof Problem)) throw error;
    });

export async function requireUpload(db: Database, viewer: Viewer, id: string): Promise<UploadRow> {
  const upload = await db
    .selectFrom('uploads')
    .selectAll()
    .where((eb) => eb.and({ id, user_id: viewer.id }))
    .where('expires_at', '>', Date.now())
    .executeTakeFirst();
  if (!upload) throw notFound('upload');
  return upload;
}

/** Sets the room aside before the bytes come, so that parallel uploads cannot pass the quota. */
export async function reserveUpload(
  { db, config }: Platform,
  viewer: Viewer,
  { id, name, sizeBytes }: { id: string; name: string; sizeBytes: number },
  lifetimeMs = UPLOAD_LIFETIME_MS,
): Promise<UploadRow> {
  if (sizeBytes > AUDIO_FILE.maxBytes) throw fileTooLarge(AUDIO_FILE);
  return db.transaction().execute(async (trx) => {
    // Changes nothing, but on PostgreSQL makes this member's other reservations wait.
    await trx
      .updateTable('users')
      .set((eb) => ({ name: eb.ref('name') }))
      .where('id', '=', viewer.id)
      .execute();
    await requireQuota({ db: trx, config }, viewer, sizeBytes);
    return trx
      .insertInto('uploads')
      .values({
        id,
        user_id: viewer.id,
        filename: oneLine(name.slice(0, 255)),
        size_bytes: sizeBytes,
        expires_at: Date.now() + lifetimeMs,
      })
      .returningAll()
      .executeTakeFirstOrThrow();
  });
}

export async function cancelUpload(platform: Platform, viewer: Viewer, id: string) {
  await requireUpload(platform.db, viewer, id);
  await whileLocked(platform, id, () => discardUpload(platform, id));
}

/** Expires the upload first, so that no episode can take it while its files go. */
export async function discardUpload(platform: Platform, id: string) {
  const { db, storage } = platform;
  const expired = await db
    .updateTable('uploads')
    .set({ expires_at: 0 })
    .where('id', '=', id)
    .returning(['audio', 'filename'])
    .executeTakeFirst();
  if (!expired) return;
  await removePieces(platform, id);
  if (expired.audio) await moveToTrash({ db, storage }, audioKey(id), 'Upload', expired.filename);
  else await discardFile({ db }, audioKey(id));
  await db.deleteFrom('uploads').where('id', '=', id).execute();
}

/** Turns the upload into the episode's asset of the same id, so that the file need not move. */
export async function attachUpload(
  trx: Database,
  upload: Upload,
  episodeId: string,
  access: 'public' | 'team' = upload.has_video ? 'team' : 'public',
) {
  const taken = await trx
    .deleteFrom('uploads')
    .where('id', '=', upload.id)
    .where('expires_at', '>', Date.now())
    .returning('user_id')
    .executeTakeFirst();
  if (!taken) throw notFound('upload');
  await trx
    .insertInto('audio_assets')
    .values({
      id: upload.id,
      episode_id: episodeId,
      uploader_id: taken.user_id,
      format: upload.format,
      access,
      header_bytes: upload.header_bytes,
      size_bytes: upload.size_bytes,
      duration_seconds: upload.duration_seconds,
      created_at: Date.now(),
    })
    .execute();
}
