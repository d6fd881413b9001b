import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Selectable } from 'kysely';
import type { Tables } from '../platform/database/schema.ts';
import { sendFile } from '../platform/http/send-file.ts';
import type { Platform } from '../platform/index.ts';
import { encodeMp3, type AudioFormat } from './audio/index.ts';

export type AudioAsset = Selectable<Tables['audio_assets']>;

/** M4A has several names; this is the one that Apple Podcasts asks for. */
export const AUDIO_TYPES: Record<AudioFormat, string> = {
  mp3: 'audio/mpeg',
  m4a: 'audio/x-m4a',
  wav: 'audio/wav',
};

export const audioKey = (assetId: string) => `audio/${assetId}`;

/** The id of the MP3 that is made from a WAV asset. */
export const encodedId = (assetId: string) => `${assetId}e`;

export const sendAudio = (
  request: Request,
  { storage }: Platform,
  asset: AudioAsset,
  cacheControl: string,
) =>
  sendFile(request, storage, {
    key: audioKey(asset.id),
    contentType: AUDIO_TYPES[asset.format],
    sizeBytes: asset.size_bytes,
    etag: `"${asset.id}"`,
    modifiedAt: asset.created_at,
    cacheControl,
  });

/** Stores an MP3 of a WAV asset and gives its row. A second run writes the same file again. */
export async function encodeAsset(
  { storage, scratch }: Platform,
  wav: AudioAsset,
  signal: AbortSignal,
): Promise<AudioAsset> {
  await scratch.requireRoom(wav.size_bytes * 1.5);
  await using input = scratch.file();
  await using output = scratch.file();
  await pipeline(await storage.read(audioKey(wav.id)), createWriteStream(input.path), { signal });
  const { durationSeconds } = await encodeMp3(input.path, output.path, signal);

  const id = encodedId(wav.id);
  return {
    id,
    episode_id: wav.episode_id,
    uploader_id: null,
    format: 'mp3',
    size_bytes: await storage.put(audioKey(id), createReadStream(output.path)),
    duration_seconds: durationSeconds,
    created_at: Date.now(),
  };
}
