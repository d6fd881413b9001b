import type { InputFile } from '../input-file.ts';

export interface Frame {
  layer: number;
  sizeBytes: number;
  kilobitsPerSecond: number;
  sampleRate: number;
  durationSeconds: number;
  /** From the frame's start to the end of its side information, where a Xing header would be. */
  payloadOffset: number;
}

const SAMPLE_RATES = [44100, 48000, 32000];
const MPEG1_BITRATES = [
  [32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448],
  [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384],
  [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
];
const MPEG2_BITRATES = [
  [32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256],
  [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
  [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];
// Any picture holds bytes that pass for one header, but not four in a row at the right distances.
const FRAMES_IN_A_RUN = 4;

/** Reads the MPEG audio frame header at `position` (ISO 11172-3 and 13818-3, section 2.4.2.3). */
export function frameAt(file: Pick<InputFile, 'uint32'>, position: number): Frame | null {
  const header = file.uint32(position);
  if (header >>> 21 !== 0x7ff) return null;
  const version = (header >>> 19) & 3; // 3 is MPEG-1, 2 is MPEG-2, 0 is MPEG-2.5
  const layer = 4 - ((header >>> 17) & 3);
  const bitrateIndex = (header >>> 12) & 15;
  if (version === 1 || bitrateIndex === 0) return null;
  const isMpeg1 = version === 3;
  const bitrates = (isMpeg1 ? MPEG1_BITRATES : MPEG2_BITRATES)[layer - 1];
  const kilobitsPerSecond = bitrates?.[bitrateIndex - 1];
  const fullSampleRate = SAMPLE_RATES[(header >>> 10) & 3];
  if (!kilobitsPerSecond || !fullSampleRate) return null;

  const sampleRate = fullSampleRate / (isMpeg1 ? 1 : version === 2 ? 2 : 4);
  const samples = layer === 1 ? 384 : layer === 3 && !isMpeg1 ? 576 : 1152;
  const slotBytes = layer === 1 ? 4 : 1;
  const slots = Math.floor((samples * kilobitsPerSecond * 125) / (sampleRate * slotBytes));
  const paddingSlots = (header >>> 9) & 1;
  const isMono = ((header >>> 6) & 3) === 3;
  return {
    layer,
    sizeBytes: (slots + paddingSlots) * slotBytes,
    kilobitsPerSecond,
    sampleRate,
    durationSeconds: samples / sampleRate,
    payloadOffset: 4 + (isMpeg1 ? (isMono ? 17 : 32) : isMono ? 9 : 17),
  };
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
