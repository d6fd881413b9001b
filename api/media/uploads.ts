import { createReadStream } from 'node:fs';
import { z } from '@hono/zod-openapi';
import type { Selectable } from 'kysely';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import { withHeartbeat } from '../platform/heartbeat.ts';
import { fileTooLarge, type FileRule, type ReceivedFile } from '../platform/http/body.ts';
import { oneLine } from '../platform/http/fields.ts';
import { invalid, notFound, Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { discardFile, moveToTrash } from '../platform/trash.ts';
import { DAY_MS, GB, MINUTE_MS } from '../platform/units.ts';
import { audioKey } from './assets.ts';
import { UnusableAudioError } from './audio/index.ts';
import { headerBytesOf } from './audio/layout.ts';
import { examineUpload } from './examine.ts';
import { ASSET_FORMATS } from './formats.ts';
import { piecesOf } from './pieces/index.ts';
import { requireQuota } from './quota.ts';
import { whileLocked } from './upload-lock.ts';

export const UPLOAD_LIFETIME_MS = DAY_MS;
/** Until a multipart upload is answered nobody knows its id, so after a crash nobody could free its quota. */
const UNANSWERED_MS = 5 * MINUTE_MS;

export const AUDIO_FILE = {
  field: 'file',
  maxBytes: 2 * GB,
  async admit(platform, viewer, sizeBytes) {
    if (viewer) await requireQuota(platform, viewer, sizeBytes);
    // For a moment the file is on disk twice: as it arrived, and rewritten or in storage.
    await platform.scratch.requireRoom(2 * sizeBytes);
  },
} satisfies FileRule;

export const uploadSchema = z
  .object({
    id: z.string(),
    filename: z.string(),
    size_bytes: z.int(),
    format: z.enum(ASSET_FORMATS),
    has_video: z.boolean().describe('Only its sound is ever published.'),
    header_bytes: z.int().describe('Tags, art and index before the first sound.'),
    duration_seconds: z.number(),
    tags: z.object({
      title: z.string().optional(),
      description: z.string().optional(),
      season: z.int().optional(),
      number: z.int().optional(),
      chapters: z
        .array(
          z.object({ start_seconds: z.number(), title: z.string(), url: z.string().optional() }),
        )
        .optional(),
    }),
    warning: z.string().nullable(),
  })
  .openapi('Upload');

export type Upload = z.infer<typeof uploadSchema>;
type UploadRow = Selectable<Tables['uploads']>;
type AudioFacts = Omit<Upload, 'id' | 'filename' | 'size_bytes'>;

const present = ({ id, filename, size_bytes }: UploadRow, audio: string): Upload => ({
  id,
  filename,
  size_bytes,
  ...(JSON.parse(audio) as AudioFacts),
});

/** A store that is away has logged why, and the sweep removes them later. */
const removePieces = (platform: Platform, id: string) =>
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

/** Checks a complete file and stores it. A file that cannot be used leaves nothing behind. */
async function accept(platform: Platform, upload: UploadRow, path: string): Promise<Upload> {
  // Each copy asks anew: hours may have passed, and a rewritten M4A is a third one.
  await platform.scratch.requireRoom(upload.size_bytes);
  await using rewritten = platform.scratch.file();
  const prepared = await examineUpload(platform, path, rewritten.path).catch(
    async (error: unknown) => {
      if (!(error instanceof UnusableAudioError)) throw error;
      await discardUpload(platform, upload.id);
      throw invalid('file', error.message, ['empty', 'cut-off'].includes(error.reason) ? 422 : 415);
    },
  );

  const { format, durationSeconds, tags, warning } = prepared;
  const audio = JSON.stringify({
    format,
    has_video: prepared.hasVideo,
    header_bytes: headerBytesOf(prepared.path, format),
    duration_seconds: durationSeconds,
    tags,
    warning,
  } satisfies AudioFacts);
  if (!platform.config.s3) await platform.scratch.requireRoom(upload.size_bytes);
  const sizeBytes = await platform.storage.put(
    audioKey(upload.id),
    createReadStream(prepared.path),
  );
  const accepted = await platform.db
    .updateTable('uploads')
    .set({ audio, size_bytes: sizeBytes, expires_at: Date.now() + UPLOAD_LIFETIME_MS })
    .where('id', '=', upload.id)
    .returningAll()
    .executeTakeFirstOrThrow();
  return present(accepted, audio);
}

export async function receiveUpload(platform: Platform, viewer: Viewer, file: ReceivedFile) {
  const upload = await reserveUpload(platform, viewer, { id: newId(), ...file }, UNANSWERED_MS);
  const renew = () =>
    platform.db
      .updateTable('uploads')
      .set({ expires_at: Date.now() + UNANSWERED_MS })
      .where('id', '=', upload.id)
      .where('audio', 'is', null)
      .where('expires_at', '>', 0)
      .execute();
  try {
    return await withHeartbeat(renew, () => accept(platform, upload, file.path));
  } catch (error) {
    // The caller never learns the id, so nobody could come back for it.
    await discardUpload(platform, upload.id);
    throw error;
  }
}

async function acceptPieces(platform: Platform, viewer: Viewer, id: string): Promise<Upload> {
  const upload = await requireUpload(platform.db, viewer, id);
  if (upload.audio) return present(upload, upload.audio);

  const pieces = piecesOf(platform, id);
  const arrivedBytes = await pieces.arrivedBytes();
  if (arrivedBytes < upload.size_bytes) {
    throw new Problem(
      409,
      `Only ${arrivedBytes} of ${upload.size_bytes} bytes have arrived. Send the rest first.`,
    );
  }
  const accepted = await pieces.asFile((path) => accept(platform, upload, path));
  await removePieces(platform, id);
  return accepted;
}

/** Accepts a resumable upload whose bytes have all arrived. Calling it again is harmless. */
export async function finishUpload(platform: Platform, viewer: Viewer, id: string) {
  const upload = await requireUpload(platform.db, viewer, id);
  if (upload.audio) return present(upload, upload.audio);
  return whileLocked(platform, id, () => acceptPieces(platform, viewer, id));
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
