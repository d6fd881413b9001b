import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Selectable } from 'kysely';
import type { Tables } from '../platform/database/schema.ts';
import { sendFile } from '../platform/http/send-file.ts';
import type { Platform } from '../platform/index.ts';
import { encodeMp3, prepareAudio } from './audio/index.ts';
import { convertStreams } from './ffmpeg/index.ts';

export type AudioAsset = Selectable<Tables['audio_assets']>;

export interface AudioFile {
  path: string;
  format: AudioAsset['format'];
  durationSeconds: number;
}

/** M4A has several names; this is the one that Apple Podcasts asks for. */
export const AUDIO_TYPES: Record<AudioAsset['format'], string> = {
  mp3: 'audio/mpeg',
  m4a: 'audio/x-m4a',
  wav: 'audio/wav',
  ogg: 'audio/ogg',
};

export const audioKey = (assetId: string) => `audio/${assetId}`;

/** The id of the MP3 that is made from a WAV or Ogg asset. */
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

/** Stores a file that Skywave made, which counts toward nobody's quota, and gives its row. */
export const storeAsset = async (
  { storage }: Platform,
  id: string,
  { path, format, durationSeconds }: AudioFile,
): Promise<AudioAsset> => ({
  id,
  episode_id: null,
  uploader_id: null,
  header_bytes: 0,
  format,
  size_bytes: await storage.put(audioKey(id), createReadStream(path)),
  duration_seconds: durationSeconds,
  created_at: Date.now(),
});

/** For a file that was stored but never got its row. */
export const removeAsset = ({ storage }: Platform, id: string) => storage.remove(audioKey(id));

async function encodeOpus(
  { config, scratch }: Platform,
  path: string,
  outputPath: string,
  signal: AbortSignal,
) {
  await using rewritten = scratch.file();
  const stream = { path, codec: 'opus', sampleRate: 48_000, channels: 2 } as const;
  await convertStreams(config, [stream], outputPath, signal);
  return await prepareAudio(outputPath, rewritten.path);
}

/**
 * Stores an MP3 of a WAV or Ogg asset and gives its row. A second run writes the same file again.
 * Ogg needs ffmpeg.
 */
export async function encodeAsset(
  platform: Platform,
  original: AudioAsset,
  signal: AbortSignal,
): Promise<AudioAsset> {
  const { storage, scratch } = platform;
  const isOgg = original.format === 'ogg';
  await scratch.requireRoom(original.size_bytes * (isOgg ? 5 : 1.5));
  await using input = scratch.file();
  await using output = scratch.file();
  await pipeline(await storage.read(audioKey(original.id)), createWriteStream(input.path), {
    signal,
  });
  const { durationSeconds } = await (isOgg
    ? encodeOpus(platform, input.path, output.path, signal)
    : encodeMp3(input.path, output.path, signal));
  const mp3 = { path: output.path, format: 'mp3', durationSeconds } as const;
  return await storeAsset(platform, encodedId(original.id), mp3);
}
