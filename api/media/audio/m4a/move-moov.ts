import { closeSync, openSync, writeSync } from 'node:fs';
import { unsupported } from '../unusable-audio-error.ts';
import type { Box } from './boxes.ts';
import { type ChunkOffsets, chunkOffsetsOf, FIRST_ENTRY_OFFSET } from './chunk-offsets.ts';

const ENTRIES_PER_WRITE = 16_384;

/**
 * Writes a copy with `moov`, the index, at `target` in front of the sound, so that playback starts
 * without a request for the end of the file. Only the chunk offsets change: unlike a remux, that
 * keeps every tag, picture and chapter.
 */
export function moveMoovForward(moov: Box, target: number, outputPath: string): void {
  const { file } = moov;
  file.copyTo(outputPath, [
    { start: 0, end: target },
    moov,
    { start: target, end: moov.start },
    { start: moov.end, end: file.sizeBytes },
  ]);

  const moovBytes = moov.end - moov.start;
  const moved = (offset: number) =>
    offset >= target && offset < moov.start ? offset + moovBytes : offset;
  const output = openSync(outputPath, 'r+');
  const patch = (bytes: Buffer, inputPosition: number) =>
    writeSync(output, bytes, 0, bytes.length, inputPosition - moov.start + target);
  try {
    // A size of zero means "to the end of the file", which is no longer true.
    if (file.uint32(moov.start) === 0) {
      const size = Buffer.alloc(4);
      writeOffset(size, 0, 4, moovBytes);
      patch(size, moov.start);
    }
    for (const track of moov.all('trak')) {
      const offsets = chunkOffsetsOf(track);
      if (!offsets) continue;
      for (const { bytes, position } of movedEntries(offsets, moved)) patch(bytes, position);
    }
  } finally {
    closeSync(output);
  }
}

function* movedEntries(
  { box, count, entryBytes }: ChunkOffsets,
  moved: (offset: number) => number,
) {
  for (let first = 0; first < count; first += ENTRIES_PER_WRITE) {
    const position = box.bodyStart + FIRST_ENTRY_OFFSET + first * entryBytes;
    const bytes = box.file.bytes(position, Math.min(ENTRIES_PER_WRITE, count - first) * entryBytes);
    for (let at = 0; at < bytes.length; at += entryBytes) {
      const offset = entryBytes === 8 ? Number(bytes.readBigUInt64BE(at)) : bytes.readUInt32BE(at);
      if (moved(offset) !== offset) writeOffset(bytes, at, entryBytes, moved(offset));
    }
    yield { bytes, position };
  }
}

function writeOffset(bytes: Buffer, at: number, entryBytes: 4 | 8, offset: number): void {
  if (entryBytes === 8) bytes.writeBigUInt64BE(BigInt(offset), at);
  else if (offset < 2 ** 32) bytes.writeUInt32BE(offset, at);
  else throw unsupported('an M4A of more than 4 GB', 'Export it at a lower bitrate.');
}
