// QuickTime's chapter track, which Apple's programs write, or else Nero's list.
import { UnusableAudioError } from '../unusable-audio-error.ts';
import type { FileChapter } from '../prepared-audio.ts';
import { MAX_FILE_CHAPTERS } from '../tags.ts';
import type { Box } from './boxes.ts';
import { chunkOffsetsOf, FIRST_ENTRY_OFFSET } from './chunk-offsets.ts';
import { fieldAfterDates, sampleTableOf, textChapterTrackOf } from './tracks.ts';

const NERO_TICKS_PER_SECOND = 10_000_000;
const MAX_TITLE_BYTES = 1024;

function decode(bytes: Buffer) {
  const encoding = { feff: 'utf-16be', fffe: 'utf-16le' }[bytes.toString('hex', 0, 2)];
  return new TextDecoder(encoding ?? 'utf-8').decode(bytes);
}

function* sampleStarts(stts: Box): Generator<number> {
  let ticks = 0;
  for (let entry = 0; entry < stts.uint32(4); entry++) {
    for (let left = stts.uint32(8 + entry * 8); left > 0; left--) {
      yield ticks;
      ticks += stts.uint32(12 + entry * 8);
    }
  }
}

function* samplePositions(track: Box): Generator<number, undefined> {
  const offsets = chunkOffsetsOf(track);
  if (!offsets) return;
  const [stsc, stsz] = [sampleTableOf(track).require('stsc'), sampleTableOf(track).require('stsz')];
  let [run, sample] = [0, 0];
  for (let chunk = 0; chunk < offsets.count; chunk++) {
    if (run + 1 < stsc.uint32(4) && stsc.uint32(20 + run * 12) === chunk + 1) run++;
    const entry = FIRST_ENTRY_OFFSET + chunk * offsets.entryBytes;
    let position = offsets.entryBytes === 8 ? offsets.box.uint64(entry) : offsets.box.uint32(entry);
    for (let left = stsc.uint32(12 + run * 12); left > 0; left--) {
      yield position;
      position += stsz.uint32(4) || stsz.uint32(12 + 4 * sample++);
    }
  }
}

function* trackChapters(moov: Box): Generator<FileChapter> {
  const track = textChapterTrackOf(moov);
  if (!track) return;
  const ticksPerSecond = fieldAfterDates(track.require('mdia', 'mdhd'));
  const positions = samplePositions(track);
  for (const ticks of sampleStarts(sampleTableOf(track).require('stts'))) {
    const position = positions.next().value;
    if (position === undefined) return;
    const length = Math.min(moov.file.uint32(position - 2) & 0xffff, MAX_TITLE_BYTES);
    const title = decode(moov.file.bytes(position + 2, length));
    yield { start_seconds: ticks / ticksPerSecond, title };
  }
}

function* neroChapters(moov: Box): Generator<FileChapter> {
  const list = moov.find('udta', 'chpl');
  if (!list) return;
  for (let offset = list.version === 1 ? 9 : 5; list.bodyStart + offset + 9 <= list.end;) {
    const [length = 0] = moov.file.bytes(list.bodyStart + offset + 8, 1);
    const title = decode(moov.file.bytes(list.bodyStart + offset + 9, length));
    yield { start_seconds: list.uint64(offset) / NERO_TICKS_PER_SECOND, title };
    offset += 9 + length;
  }
}

export function readM4aChapters(moov: Box): FileChapter[] {
  for (const read of [trackChapters, neroChapters]) {
    try {
      const chapters = read(moov).take(MAX_FILE_CHAPTERS).toArray();
      if (chapters.length > 0) return chapters;
    } catch (error) {
      // Damaged chapters must not cost the audio.
      if (!(error instanceof UnusableAudioError)) throw error;
    }
  }
  return [];
}
