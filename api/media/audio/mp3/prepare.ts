import type { InputFile } from '../input-file.ts';
import type { PreparedAudio } from '../prepared-audio.ts';
import {
  damaged,
  empty,
  notAudio,
  shorterThanPromised,
  unsupported,
} from '../unusable-audio-error.ts';
import { findAudioStart } from './audio-start.ts';
import { countFrames, type FrameCount } from './count-frames.ts';
import { frameAt } from './frames.ts';
import { readMp3Tags } from './tags.ts';

// Chromium looks this far for the first frame, then guesses the length; past 1 MiB it gives up.
const HARMLESS_GAP_BYTES = 64 * 1024;

// Five seconds of a weak mobile link.
const HEAVY_TAG_BYTES = 256 * 1024;

const WARNINGS = {
  heavyTag:
    'This MP3 has a large picture inside, which podcast apps download before any sound. For ' +
    'listeners on slow links, export it without the picture and add that as the cover instead.',
  badStart:
    'This MP3 starts with a broken tag or other stray data, so some players may show the wrong ' +
    'length, skip the start or not play it. Export it again to fix that.',
  noHeader:
    'This MP3 has a variable bitrate but no VBR header, so players will seek imprecisely and ' +
    'may show the wrong length. Export it again at a constant bitrate to fix that.',
  staleHeader:
    'This MP3 is longer than its header says, as happens when files are joined, so players may ' +
    'show the wrong length or stop early. Export it again as one file to fix that.',
  abruptEnd:
    'This MP3 stops abruptly. That is normal for a recording of a stream; otherwise listen to ' +
    'the end, and upload it again if some is missing.',
};

export async function prepareMp3(file: InputFile): Promise<PreparedAudio> {
  const start = findAudioStart(file);
  const layer = frameAt(file, start.position)?.layer ?? 3;
  if (layer !== 3) throw unsupported(`MPEG Layer ${layer} (MP${layer}) audio`);

  const count = countFrames(file, start.position);
  if (isClearlyLonger(count.promisedSeconds, count.durationSeconds)) {
    throw shorterThanPromised(count.durationSeconds, count.promisedSeconds);
  }
  if (count.frames === 0) throw count.endsMidFrame ? damaged() : empty('This MP3 holds no sound');
  // Scattered frames are only a part of some other kind of file, or a wreck.
  if (count.strayBytes > count.frameBytes) throw damaged();
  // So is a short clip deep inside a file that does not even start with a tag.
  const isUntagged = start.gapBytes === start.position;
  if (isUntagged && start.gapBytes > Math.max(HARMLESS_GAP_BYTES, count.frameBytes))
    throw notAudio();

  return {
    format: 'mp3',
    // Rounding drops the error of adding up millions of frames.
    durationSeconds: Math.round(count.durationSeconds * 1000) / 1000,
    tags: await readMp3Tags(file, start.position),
    path: file.path,
    warning:
      warningFor(count, start.gapBytes) ??
      (start.position > HEAVY_TAG_BYTES ? WARNINGS.heavyTag : null),
  };
}

function warningFor(count: FrameCount, gapBytes: number): string | null {
  if (gapBytes < 0 || gapBytes > HARMLESS_GAP_BYTES) return WARNINGS.badStart;
  if (count.headerSeconds !== null) {
    const isStale = isClearlyLonger(count.durationSeconds, count.headerSeconds);
    return isStale ? WARNINGS.staleHeader : null;
  }
  if (count.otherBitrateFrames > count.frames / 100) return WARNINGS.noHeader;
  // Not a refusal: stream recorders stop at any byte, and their files play well.
  return count.endsMidFrame ? WARNINGS.abruptEnd : null;
}

/** Encoders disagree by a frame or two on what a header counts, and cutters drop a few more. */
function isClearlyLonger(longSeconds: number, shortSeconds: number): boolean {
  const toleranceSeconds = Math.min(1, Math.max(0.15, longSeconds / 10));
  return longSeconds - shortSeconds > toleranceSeconds;
}
