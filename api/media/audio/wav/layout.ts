import { skipId3Tags } from '../id3.ts';
import type { ByteRange, InputFile } from '../input-file.ts';
import { cutOff, empty, notAudio, shorterThanPromised } from '../unusable-audio-error.ts';
import { parseSampleFormat, type SampleFormat } from './sample-format.ts';

export interface WavLayout {
  format: SampleFormat;
  /** Whole frames only. */
  samples: ByteRange;
  durationSeconds: number;
  info?: ByteRange;
  id3?: ByteRange;
}

/** The range is the chunk's body. */
export interface Chunk extends ByteRange {
  id: string;
}

// What writers to a pipe put in place of a size: most of them, then arecord, LAME and SoX.
const UNKNOWN_SIZES = [0xffffffff, 0x80000000, 0x7fffffff, 0x7ffff000];
// Some writers count the header into the size of the data.
const SIZE_TOLERANCE_BYTES = 64;

export function readWavLayout(file: InputFile): WavLayout {
  const start = skipId3Tags(file, 0);
  if (file.text(start + 8, 4) !== 'WAVE') throw notAudio();
  let format: SampleFormat | undefined;
  let data: Chunk | undefined;
  let largeDataBytes: number | undefined;
  let info: ByteRange | undefined;
  let id3: ByteRange | undefined = start > 0 ? { start: 0, end: start } : undefined;

  for (let chunk = chunkAt(file, start + 12); chunk; chunk = chunkAfter(file, chunk)) {
    const sizeBytes = chunk.end - chunk.start;
    if (chunk.id === 'data' && !data) {
      chunk.end = dataEnd(file, chunk, largeDataBytes);
      data = chunk;
    } else if (chunk.end > file.sizeBytes) {
      break;
    } else if (chunk.id === 'fmt ') {
      format ??= parseSampleFormat(file.bytes(chunk.start, Math.min(sizeBytes, 40)));
    } else if (chunk.id === 'ds64' && sizeBytes >= 16) {
      largeDataBytes = Number(file.bytes(chunk.start + 8, 8).readBigUInt64LE());
    } else if (chunk.id === 'LIST' && file.text(chunk.start, 4) === 'INFO') {
      info = { start: chunk.start + 4, end: chunk.end };
    } else if (chunk.id.toLowerCase() === 'id3 ') {
      id3 = chunk;
    }
  }
  if (!format || !data) throw cutOff('it ends before any sound');

  const frames = Math.floor((Math.min(data.end, file.sizeBytes) - data.start) / format.frameBytes);
  const durationSeconds = frames / format.sampleRate;
  if (data.end > file.sizeBytes + SIZE_TOLERANCE_BYTES) {
    const promisedFrames = (data.end - data.start) / format.frameBytes;
    throw shorterThanPromised(durationSeconds, promisedFrames / format.sampleRate);
  }
  if (frames === 0) throw empty('This WAV holds no sound');
  const samples = { start: data.start, end: data.start + frames * format.frameBytes };
  return { format, samples, durationSeconds, info, id3 };
}

function dataEnd(file: InputFile, data: Chunk, largeDataBytes: number | undefined): number {
  const sizeBytes = data.end - data.start;
  // RF64 keeps the true size in its `ds64` chunk (EBU Tech 3306).
  if (sizeBytes === 0xffffffff && largeDataBytes && Number.isSafeInteger(largeDataBytes)) {
    return data.start + largeDataBytes;
  }
  if (UNKNOWN_SIZES.includes(sizeBytes)) return file.sizeBytes;
  if (sizeBytes > 0) return data.end;
  // Zero is a size that was never filled in, unless another chunk follows at once.
  const next = chunkAt(file, data.start);
  return next && next.end <= file.sizeBytes ? data.end : file.sizeBytes;
}

export function chunkAt(file: InputFile, position: number): Chunk | null {
  const id = file.text(position, 4);
  if (position + 8 > file.sizeBytes || !/^\w[ -~]{3}$/.test(id)) return null;
  const start = position + 8;
  return { id, start, end: start + file.bytes(position + 4, 4).readUInt32LE() };
}

/** A chunk of odd size is followed by a padding byte, which some writers forget. */
export function chunkAfter(file: InputFile, chunk: Chunk): Chunk | null {
  const isOdd = (chunk.end - chunk.start) % 2 === 1;
  const unpadded = chunkAt(file, chunk.end);
  if (!isOdd || (unpadded && unpadded.end <= file.sizeBytes)) return unpadded;
  return chunkAt(file, chunk.end + 1) ?? unpadded;
}
