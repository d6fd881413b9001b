import { damaged } from '../unusable-audio-error.ts';
import type { Box } from './boxes.ts';
import { sampleTableOf } from './tracks.ts';

/** The table of file positions at which a track's chunks of samples start. */
export interface ChunkOffsets {
  box: Box;
  count: number;
  entryBytes: 4 | 8;
}

export const FIRST_ENTRY_OFFSET = 8;

export function chunkOffsetsOf(track: Box): ChunkOffsets | null {
  const table = track.find('mdia', 'minf', 'stbl');
  const box = table?.find('stco') ?? table?.find('co64');
  if (!box) return null;
  const count = box.uint32(4);
  const entryBytes = box.type === 'co64' ? 8 : 4;
  if (box.bodyStart + FIRST_ENTRY_OFFSET + count * entryBytes > box.end) throw damaged();
  return { box, count, entryBytes };
}

/** Where the track's last chunk ends, which is how long the file has to be. */
export function lastChunkEnd(track: Box): number {
  const offsets = chunkOffsetsOf(track);
  if (!offsets) throw damaged();
  const { box, count, entryBytes } = offsets;
  if (count === 0) return 0;
  const lastEntry = FIRST_ENTRY_OFFSET + (count - 1) * entryBytes;
  const start = entryBytes === 8 ? box.uint64(lastEntry) : box.uint32(lastEntry);
  return start + lastChunkBytes(sampleTableOf(track));
}

function lastChunkBytes(table: Box): number {
  const stsc = table.require('stsc');
  const stsz = table.find('stsz');
  if (!stsz) return 0; // the rare compact table, `stz2`
  const allSamples = stsz.uint32(8);
  const samples = Math.min(stsc.uint32(stsc.uint32(4) * 12), allSamples);
  const fixedSampleBytes = stsz.uint32(4);
  if (fixedSampleBytes > 0) return samples * fixedSampleBytes;
  let bytes = 0;
  for (let index = allSamples - samples; index < allSamples; index++) {
    bytes += stsz.uint32(12 + index * 4);
  }
  return bytes;
}
