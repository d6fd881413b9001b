import { type Box, topLevelBoxes } from './boxes.ts';
import { fieldAfterDates, idOf, sampleTableOf } from './tracks.ts';

// Flags that say which optional fields a fragment has (ISO 14496-12, sections 8.8.7 and 8.8.8).
const TFHD = { baseOffset: 0x1, descriptionIndex: 0x2, defaultDuration: 0x8 };
const TRUN = { dataOffset: 0x1, firstFlags: 0x4, duration: 0x100 };
const TRUN_SAMPLE_FIELDS = [0x100, 0x200, 0x400, 0x800];

/** Adds up the samples, since recorders leave the header's own duration at zero. */
export function durationSecondsOf(moov: Box, track: Box): number {
  const ticksPerSecond = fieldAfterDates(track.require('mdia', 'mdhd'));
  const mvex = moov.find('mvex');
  if (mvex) return (tableTicks(track) + fragmentTicks(mvex, idOf(track))) / ticksPerSecond;
  const seconds = tableTicks(track) / ticksPerSecond;
  return Math.min(seconds, editedSeconds(moov, track) || seconds);
}

function tableTicks(track: Box): number {
  const stts = sampleTableOf(track).require('stts');
  let ticks = 0;
  for (let index = 0, count = stts.uint32(4); index < count; index++) {
    ticks += stts.uint32(8 + index * 8) * stts.uint32(12 + index * 8);
  }
  return ticks;
}

/** An edit list trims the encoder's lead-in, and whatever was cut without encoding again. */
function editedSeconds(moov: Box, track: Box): number {
  const elst = track.find('edts', 'elst');
  if (!elst) return 0;
  let ticks = 0;
  for (let index = 0, count = elst.uint32(4); index < count; index++) {
    ticks += elst.version === 1 ? elst.uint64(8 + index * 20) : elst.uint32(8 + index * 12);
  }
  return ticks / fieldAfterDates(moov.require('mvhd'));
}

function fragmentTicks(mvex: Box, trackId: number): number {
  const trex = mvex.all('trex').find((box) => box.uint32(4) === trackId);
  let ticks = 0;
  for (const moof of topLevelBoxes(mvex.file).filter((box) => box.type === 'moof')) {
    for (const traf of moof.all('traf')) {
      const tfhd = traf.require('tfhd');
      if (tfhd.uint32(4) !== trackId) continue;
      const sampleTicks = defaultSampleTicks(tfhd) ?? trex?.uint32(12) ?? 0;
      for (const trun of traf.all('trun')) ticks += runTicks(trun, sampleTicks);
    }
  }
  return ticks;
}

function defaultSampleTicks(tfhd: Box): number | undefined {
  const { flags } = tfhd;
  if (!(flags & TFHD.defaultDuration)) return undefined;
  return tfhd.uint32(
    8 + (flags & TFHD.baseOffset ? 8 : 0) + (flags & TFHD.descriptionIndex ? 4 : 0),
  );
}

function runTicks(trun: Box, sampleTicks: number): number {
  const { flags } = trun;
  const samples = trun.uint32(4);
  if (!(flags & TRUN.duration)) return samples * sampleTicks;
  const first = 8 + (flags & TRUN.dataOffset ? 4 : 0) + (flags & TRUN.firstFlags ? 4 : 0);
  const strideBytes = 4 * TRUN_SAMPLE_FIELDS.filter((field) => flags & field).length;
  let ticks = 0;
  for (let index = 0; index < samples; index++) ticks += trun.uint32(first + index * strideBytes);
  return ticks;
}
