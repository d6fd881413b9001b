import { readMpegHeader } from '../../../frames/index.ts';
import type { InputFile } from '../input-file.ts';
import { frameAt, promisedFrames } from '../mp3/frames.ts';
import { empty } from '../unusable-audio-error.ts';

const SEEK_POINTS = 100;
const HAS_FRAMES_BYTES_AND_TABLE = 7;
const NO_CRC = 0x1_0000;
const BITRATE_AND_PADDING = 0xf200;
/** 128 kb/s in MPEG-1 and 80 kb/s in MPEG-2: a frame with room for the table at any sample rate. */
const ROOMY_BITRATE_INDEX = 9;

/** Where each whole frame of sound starts, and where the last one ends. */
function survey(file: InputFile) {
  const starts: number[] = [];
  const bitrates = new Set<number>();
  let end = 0;
  for (let frame; (frame = frameAt(file, end)) && end + frame.sizeBytes <= file.sizeBytes;) {
    // An encoder's own header at the start would contradict ours.
    if (starts.length > 0 || promisedFrames(file, end, frame) === null) {
      starts.push(end);
      bitrates.add(frame.kilobitsPerSecond);
    }
    end += frame.sizeBytes;
  }
  return { starts, end, isConstant: bitrates.size === 1 };
}

/** Puts a Xing header with a seek table before the frames, and gives their length in seconds. */
export function remuxMp3(file: InputFile, outputPath: string): number {
  const { starts, end, isConstant } = survey(file);
  const [start = end] = starts;
  const first = frameAt(file, start);
  const header =
    ((file.uint32(start) & ~BITRATE_AND_PADDING) | NO_CRC | (ROOMY_BITRATE_INDEX << 12)) >>> 0;
  const headerFrame = readMpegHeader(header);
  if (start === end || !first || !headerFrame) throw empty('This recording holds no sound');

  const xing = Buffer.alloc(headerFrame.sizeBytes);
  const totalBytes = xing.length + end - start;
  xing.writeUInt32BE(header);
  let at = headerFrame.payloadOffset;
  // "Info" tells players that they can seek exactly, by arithmetic.
  at += xing.write(isConstant ? 'Info' : 'Xing', at, 'latin1');
  for (const field of [HAS_FRAMES_BYTES_AND_TABLE, starts.length, totalBytes]) {
    at = xing.writeUInt32BE(field, at);
  }
  for (let point = 0; point < SEEK_POINTS; point++) {
    const frameStart = starts[Math.floor((point * starts.length) / SEEK_POINTS)] ?? start;
    xing[at + point] = Math.min(255, Math.round((256 * (frameStart - start)) / (end - start)));
  }

  file.copyTo(outputPath, [{ start, end }], xing);
  return starts.length * first.durationSeconds;
}
