import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Selectable } from 'kysely';
import type { Tables } from '../platform/database/schema.ts';
import { redirectToFile, sendFile } from '../platform/http/send-file.ts';
import type { Platform } from '../platform/index.ts';
import type { ByteRange } from '../platform/storage/index.ts';
import { discardFile, takeFromTrash } from '../platform/trash.ts';
import { encodeMp3, prepareAudio } from './audio/index.ts';
import { headerBytesOf } from './audio/layout.ts';
import { writeMp3 } from './ffmpeg/index.ts';
import { AUDIO_TYPES } from './formats.ts';

export type AudioAsset = Selectable<Tables['audio_assets']>;

export interface AudioFile {
  path: string;
  format: AudioAsset['format'];
  durationSeconds: number;
}

export const audioKey = (assetId: string) => `audio/${assetId}`;

/** The id of the MP3 that is made from a copied asset. */
export const encodedId = (assetId: string) => `${assetId}e`;

const fileOf = (asset: AudioAsset) => ({
  key: audioKey(asset.tail_of ?? asset.id),
  contentType: AUDIO_TYPES[asset.format],
  sizeBytes: asset.size_bytes,
  etag: `"${asset.id}"`,
  modifiedAt: asset.created_at,
});

export const sendAudio = (
  request: Request,
  { storage }: Platform,
  asset: AudioAsset,
  cacheControl: string,
  onSent?: (range: ByteRange) => void,
) =>
  sendFile(
    request,
    storage,
    { ...fileOf(asset), skippedBytes: asset.skipped_bytes, cacheControl },
    onSent,
  );

/** Nothing for a tail, since a store cannot serve the end of a file as a file of its own. */
export const redirectToAudio = (request: Request, { storage }: Platform, asset: AudioAsset) =>
  asset.tail_of ? undefined : redirectToFile(request, storage, fileOf(asset));

/** A job that is tried again writes the same key again. */
async function putAudio({ db, storage }: Platform, id: string, path: string) {
  await takeFromTrash(db, audioKey(id));
  return storage.put(audioKey(id), createReadStream(path));
}

/** Stores a file that Skywave made, which counts toward nobody's quota, and gives its row. */
export const storeAsset = async (
  platform: Platform,
  id: string,
  { path, format, durationSeconds }: AudioFile,
): Promise<AudioAsset> => ({
  id,
  episode_id: null,
  uploader_id: null,
  role: 'original',
  access: 'public',
  tail_of: null,
  skipped_bytes: 0,
  header_bytes: headerBytesOf(path, format),
  format,
  size_bytes: await putAudio(platform, id, path),
  duration_seconds: durationSeconds,
  created_at: Date.now(),
});

/** For a file that was stored but never got its row. */
export const removeAsset = (platform: Platform, id: string) => discardFile(platform, audioKey(id));

async function encodeWithFfmpeg(
  { config, scratch }: Platform,
  file: Pick<AudioFile, 'path' | 'format'>,
  outputPath: string,
  signal: AbortSignal,
) {
  await using rewritten = scratch.file();
  await writeMp3({ config, file, outputPath, signal });
  return await prepareAudio(outputPath, rewritten.path);
}

/**
 * Stores an MP3 of an asset and gives its row. A second run writes the same file again.
 * All but WAV needs ffmpeg.
 */
export async function encodeAsset(
  platform: Platform,
  original: AudioAsset,
  signal: AbortSignal,
): Promise<AudioAsset> {
  const { storage, scratch } = platform;
  const { format } = original;
  await scratch.requireRoom(original.size_bytes * (format === 'wav' ? 1.5 : 5));
  await using input = scratch.file();
  await using output = scratch.file();
  await pipeline(await storage.read(audioKey(original.id)), createWriteStream(input.path), {
    signal,
  });
  const { durationSeconds } = await (format === 'wav'
    ? encodeMp3(input.path, output.path, signal)
    : encodeWithFfmpeg(platform, { path: input.path, format }, output.path, signal));
  const mp3 = { path: output.path, format: 'mp3', durationSeconds } as const;
  return { ...(await storeAsset(platform, encodedId(original.id), mp3)), role: 'edition' };
}
