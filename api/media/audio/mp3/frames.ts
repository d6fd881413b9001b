import { type MpegHeader, readMpegHeader } from '../../../frames/index.ts';
import type { InputFile } from '../input-file.ts';

export type Frame = MpegHeader;

// Any picture holds bytes that pass for one header, but not four in a row at the right distances.
const FRAMES_IN_A_RUN = 4;

export function frameAt(file: InputFile, position: number): Frame | null {
  return readMpegHeader(file.uint32(position));
}

export function isSameStream(a: Frame, b: Frame): boolean {
  return a.layer === b.layer && a.sampleRate === b.sampleRate;
}

export function startsRun(file: InputFile, start: number): boolean {
  const first = frameAt(file, start);
  if (!first) return false;
  let position = start + first.sizeBytes;
  for (let count = 1; count < FRAMES_IN_A_RUN; count++) {
    const frame = frameAt(file, position);
    if (!frame || !isSameStream(first, frame)) return false;
    position += frame.sizeBytes;
  }
  return true;
}

/** Where the next run of frames starts, if that is before `end`. */
export function findRun(file: InputFile, start: number, end: number): number | null {
  for (let at = file.indexOf(0xff, start, end); at >= 0; at = file.indexOf(0xff, at + 1, end)) {
    if (startsRun(file, at)) return at;
  }
  return null;
}

/**
 * How many frames a Xing, Info or VBRI header in this frame promises: 0 if it does not say, and
 * null if the frame holds sound instead.
 */
export function promisedFrames(file: InputFile, position: number, frame: Frame): number | null {
  const xing = position + frame.payloadOffset;
  const marker = file.text(xing, 4);
  if (marker === 'Xing' || marker === 'Info') {
    const hasFrameCount = file.uint32(xing + 4) & 1;
    return hasFrameCount ? file.uint32(xing + 8) : 0;
  }
  return file.text(position + 36, 4) === 'VBRI' ? file.uint32(position + 50) : null;
}
