import {
  convertStreams,
  FfmpegError,
  prepareAudio,
  remuxStream,
  storeAsset,
  UnusableAudioError,
  type AudioAsset,
  type AudioFile,
} from '../media/index.ts';
import type { Platform } from '../platform/index.ts';
import type { Stretch } from './folder.ts';

/** Less is a connection test, not something to listen to. */
const MIN_SECONDS = 1;

/** The audio of one episode. */
interface Piece {
  audio: AudioAsset;
  /** Into the recording. */
  offsetSeconds: number;
}

export interface Conversion {
  pieces: Piece[];
  /** Why ffmpeg did not make them. */
  ffmpeg?: 'missing' | 'failed';
}

/** The same on every run, so that a second one overwrites what the first left. */
export const assetId = (recordingId: string, index: number) => `${recordingId}r${index}`;

/** The converted file is on disk twice for a moment: in the scratch folder, and in storage. */
export function roomToConvert(stretches: Stretch[]) {
  // Encoding makes thrifty Opus about this much larger.
  const growth = (stretch: Stretch) => (stretch.codec === 'opus' ? 2 : 1);
  return 2 * stretches.reduce((sum, stretch) => sum + stretch.sizeBytes * growth(stretch), 0);
}

async function storePiece(
  platform: Platform,
  id: string,
  file: AudioFile,
  offsetSeconds: number,
): Promise<Piece[]> {
  if (file.durationSeconds < MIN_SECONDS) return [];
  return [{ audio: await storeAsset(platform, id, file), offsetSeconds }];
}

async function joinWithFfmpeg(
  platform: Platform,
  id: string,
  stretches: Stretch[],
  signal: AbortSignal,
) {
  await using output = platform.scratch.file();
  await using rewritten = platform.scratch.file();
  await convertStreams(platform.config, stretches, output.path, signal);
  return await storePiece(
    platform,
    assetId(id, 0),
    await prepareAudio(output.path, rewritten.path),
    0,
  );
}

async function remuxEach(
  platform: Platform,
  id: string,
  stretches: Stretch[],
  signal: AbortSignal,
) {
  const pieces: Piece[] = [];
  let offsetSeconds = 0;
  for (const [index, { path }] of stretches.entries()) {
    await using output = platform.scratch.file();
    try {
      const file = { ...(await remuxStream(path, output.path, signal)), path: output.path };
      pieces.push(...(await storePiece(platform, assetId(id, index), file, offsetSeconds)));
      offsetSeconds += file.durationSeconds;
    } catch (error) {
      if (!(error instanceof UnusableAudioError && error.reason === 'empty')) throw error;
    }
  }
  return pieces;
}

/** Puts the recording in storage: as one file if ffmpeg can make it, or else one for each format. */
export async function convert(
  platform: Platform,
  id: string,
  stretches: Stretch[],
  signal: AbortSignal,
): Promise<Conversion> {
  if (stretches.length === 0) return { pieces: [] };
  try {
    return { pieces: await joinWithFfmpeg(platform, id, stretches, signal) };
  } catch (err) {
    if (!(err instanceof FfmpegError || err instanceof UnusableAudioError)) throw err;
    const isMissing = err instanceof FfmpegError && err.isMissing;
    if (!isMissing) platform.log.warn({ err }, 'ffmpeg could not convert a recording');
    const pieces = await remuxEach(platform, id, stretches, signal);
    return { pieces, ffmpeg: isMissing ? 'missing' : 'failed' };
  }
}
