import type { PreparedAudio } from './prepared-audio.ts';
import type { Remuxed } from './remux/index.ts';
import { runWorker } from './worker-thread.ts';

export type { AudioFormat, AudioTags, PreparedAudio } from './prepared-audio.ts';
export { UnusableAudioError } from './unusable-audio-error.ts';

/**
 * Types an upload by its content, measures it and reads its tags. `outputPath` is written only
 * for an M4A whose index has to be moved. Rejects with an UnusableAudioError, whose message is
 * meant for the creator, and then leaves nothing at `outputPath`.
 */
export function prepareAudio(inputPath: string, outputPath: string): Promise<PreparedAudio> {
  return runWorker('prepare-worker', { inputPath, outputPath });
}

/**
 * Encodes any WAV that `prepareAudio` accepts at a constant 128 kb/s, or 96 kb/s for mono.
 * After a failure or an abort nothing is left at `outputPath`.
 */
export function encodeMp3(
  wavPath: string,
  outputPath: string,
  signal?: AbortSignal,
): Promise<{ durationSeconds: number }> {
  return runWorker('encode-worker', { inputPath: wavPath, outputPath }, signal);
}

/**
 * Makes a seekable file of a recorded stream of one format, with no ffmpeg: MP3 of MP3, M4A of
 * ADTS and Ogg of Ogg. A frame that is cut off at the end is left out.
 */
export function remuxStream(
  inputPath: string,
  outputPath: string,
  signal?: AbortSignal,
): Promise<Remuxed> {
  return runWorker('remux-worker', { inputPath, outputPath }, signal);
}
