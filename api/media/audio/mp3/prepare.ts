import type { InputFile } from '../input-file.ts';
import type { PreparedAudio } from '../prepared-audio.ts';
import { damaged, empty, shorterThanPromised, unsupported } from '../unusable-audio-error.ts';
import { findAudioStart } from './audio-start.ts';
import { countFrames, type FrameCount } from './count-frames.ts';
import { frameAt } from './frames.ts';
import { readMp3Tags } from './tags.ts';

const WARNINGS = {
  brokenTag:
    'The tag at the start of this MP3 was broken and would have hidden its sound from players, ' +
    'so it was left out. The sound is unchanged.',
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

export async function prepareMp3(file: InputFile, outputPath: string): Promise<PreparedAudio> {
  const start = findAudioStart(file);
  const layer = frameAt(file, start.position)?.layer;
  if (layer !== 3) throw unsupported(`MPEG Layer ${layer} (MP${layer}) audio`);

  const count = countFrames(file, start.position);
  if (isClearlyLonger(count.promisedSeconds, count.durationSeconds)) {
    throw shorterThanPromised(count.durationSeconds, count.promisedSeconds);
  }
  if (count.frames === 0) throw count.endsMidFrame ? damaged() : empty('This MP3 holds no sound');
  // Scattered frames are the sound track of some other container, or a wreck.
  if (count.strayBytes > count.frameBytes) throw damaged();

  if (start.isInsideTag) file.copyTo(outputPath, [{ start: start.position, end: file.sizeBytes }]);
  return {
    format: 'mp3',
    // Rounding drops the error of adding up millions of frames.
    durationSeconds: Math.round(count.durationSeconds * 1000) / 1000,
    tags: await readMp3Tags(file, start.position),
    path: start.isInsideTag ? outputPath : file.path,
    warning: warningFor(count) ?? (start.isInsideTag ? WARNINGS.brokenTag : null),
  };
}

function warningFor(count: FrameCount): string | null {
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
