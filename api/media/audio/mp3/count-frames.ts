import { id3TagEnd } from '../id3.ts';
import type { InputFile } from '../input-file.ts';
import { findRun, type Frame, frameAt, isSameStream, promisedFrames, startsRun } from './frames.ts';

export interface FrameCount {
  frames: number;
  durationSeconds: number;
  /** What the first header promises, which is the length that players show. */
  headerSeconds: number | null;
  /** What all headers promise: files that were joined have one each. */
  promisedSeconds: number;
  /** Frames whose bitrate is not the first one's. */
  otherBitrateFrames: number;
  frameBytes: number;
  /** Bytes between frames that are neither frames nor ID3v2 tags. */
  strayBytes: number;
  endsMidFrame: boolean;
}

/**
 * Walks every frame from `start`. Only that gives the true length: headers go stale or missing,
 * and music-metadata takes a file for constant bitrate when its first frames agree, as they do
 * after a silent start.
 */
export function countFrames(file: InputFile, start: number): FrameCount {
  const count: FrameCount = {
    frames: 0,
    durationSeconds: 0,
    headerSeconds: null,
    promisedSeconds: 0,
    otherBitrateFrames: 0,
    frameBytes: 0,
    strayBytes: 0,
    endsMidFrame: false,
  };
  let firstBitrate: number | undefined;
  let previous: Frame | undefined;
  let position = start;

  while (position < file.sizeBytes) {
    const frame = frameAt(file, position);
    if (!frame || (previous && !isSameStream(previous, frame) && !startsRun(file, position))) {
      const tagEnd = id3TagEnd(file, position);
      const resumeAt = tagEnd !== null && tagEnd <= file.sizeBytes ? tagEnd : position;
      // ID3v1, APE and Lyrics trailers need no reading: they hold no run of frames.
      const next = findRun(file, resumeAt, file.sizeBytes);
      if (next === null) break;
      count.strayBytes += next - resumeAt;
      position = next;
      continue;
    }
    if (position + frame.sizeBytes > file.sizeBytes) {
      count.endsMidFrame = true;
      break;
    }

    const promised = promisedFrames(file, position, frame);
    if (promised === null) {
      firstBitrate ??= frame.kilobitsPerSecond;
      if (frame.kilobitsPerSecond !== firstBitrate) count.otherBitrateFrames++;
      count.frames++;
      count.durationSeconds += frame.durationSeconds;
    } else if (promised > 0) {
      count.promisedSeconds += promised * frame.durationSeconds;
      if (position === start) count.headerSeconds = count.promisedSeconds;
    }
    count.frameBytes += frame.sizeBytes;
    position += frame.sizeBytes;
    previous = frame;
  }
  return count;
}
