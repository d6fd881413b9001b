// What happens to an upload once all of its bytes are here.
import { createReadStream } from 'node:fs';
import { withHeartbeat } from '../platform/heartbeat.ts';
import type { ReceivedFile } from '../platform/http/body.ts';
import { invalid, Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { MINUTE_MS } from '../platform/units.ts';
import { audioKey } from './assets.ts';
import { UnusableAudioError } from './audio/index.ts';
import { headerBytesOf } from './audio/layout.ts';
import { examineUpload } from './examine.ts';
import { piecesOf } from './pieces/index.ts';
import { whileLocked } from './upload-lock.ts';
import type { Upload } from './upload-schema.ts';
import {
  discardUpload,
  removePieces,
  requireUpload,
  reserveUpload,
  UPLOAD_LIFETIME_MS,
  type UploadRow,
} from './uploads.ts';

/** Until a multipart upload is answered nobody knows its id, so after a crash nobody could free its quota. */
const UNANSWERED_MS = 5 * MINUTE_MS;

type AudioFacts = Omit<Upload, 'id' | 'filename' | 'size_bytes'>;

const present = ({ id, filename, size_bytes }: UploadRow, audio: string): Upload => ({
  id,
  filename,
  size_bytes,
  ...(JSON.parse(audio) as AudioFacts),
});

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
