import { ID3_HEADER_BYTES, id3TagEnd } from '../id3.ts';
import { kindOfText } from '../identify.ts';
import type { InputFile } from '../input-file.ts';
import { cutOff, notAudio, unsupported } from '../unusable-audio-error.ts';
import { findRun, frameAt, promisedFrames } from './frames.ts';

// Room for the rest of a tag whose size is too small, without searching all of a foreign file.
const MAX_LEADING_JUNK_BYTES = 16 * 1024 * 1024;

export interface AudioStart {
  position: number;
  /** From the declared end of the tags; negative if a tag's size reaches into the sound. */
  gapBytes: number;
}

/** Finds the first frame, behind any tags, padding and junk. */
export function findAudioStart(file: InputFile): AudioStart {
  let position = 0;
  for (let end = id3TagEnd(file, 0); end !== null; end = id3TagEnd(file, position)) {
    const swallowed = runAcrossTagEnd(file, position + ID3_HEADER_BYTES, end);
    if (swallowed !== null) return { position: swallowed, gapBytes: swallowed - end };
    if (end >= file.sizeBytes) throw cutOff('it ends in its tags, before any sound');
    position = end;
  }

  // A header frame is proof enough, even if the file stops right after it.
  const first = frameAt(file, position);
  if (first && promisedFrames(file, position, first) !== null) {
    return { position, gapBytes: 0 };
  }
  const run = findRun(file, position, position + MAX_LEADING_JUNK_BYTES);
  if (run !== null) return { position: run, gapBytes: run - position };

  if (first?.layer === 3) throw cutOff('it stops as soon as the sound starts');
  if (isFreeFormat(file.uint32(position))) throw unsupported('a free-format MP3');
  throw notAudio(kindOfText(file));
}

/** The start of frames that begin inside a tag and carry on past its end or the file's. */
function runAcrossTagEnd(file: InputFile, bodyStart: number, tagEnd: number): number | null {
  const start = findRun(file, bodyStart, tagEnd);
  if (start === null || tagEnd > file.sizeBytes) return start;
  // A tag may rightly hold a sound clip, but that ends with the tag or before it.
  let position = start;
  while (position < tagEnd) {
    const frame = frameAt(file, position);
    if (!frame) return null;
    position += frame.sizeBytes;
  }
  return position > tagEnd ? start : null;
}

/** An MPEG-1 Layer III header with no bitrate, which browsers do not decode. */
function isFreeFormat(header: number): boolean {
  return header >>> 17 === 0x7ffd && (header & 0xf000) === 0;
}
