import type { InputFile } from '../input-file.ts';
import type { PreparedAudio } from '../prepared-audio.ts';
import { cutOff, damaged, empty } from '../unusable-audio-error.ts';
import { type Box, topLevelBoxes } from './boxes.ts';
import { lastChunkEnd } from './chunk-offsets.ts';
import { requireAac } from './codec.ts';
import { durationSecondsOf } from './duration.ts';
import { moveMoovForward } from './move-moov.ts';
import { readM4aTags } from './tags.ts';
import { requireSoundTrack } from './tracks.ts';

// Even silent AAC takes more than this, so a longer duration comes from a broken table.
const MIN_BYTES_PER_SECOND = 16;

export function prepareM4a(file: InputFile, outputPath: string): PreparedAudio {
  const { moov, firstMdat, isComplete } = readLayout(file);
  if (!moov) throw cutOff('its index is missing, as when a recording or a copy is interrupted');

  // The codec comes first: a complete copy of a video would be no better.
  const track = requireSoundTrack(moov);
  requireAac(track);
  if (!isComplete || lastChunkEnd(track) > file.sizeBytes) {
    throw cutOff('the end of its sound is missing');
  }
  const durationSeconds = durationSecondsOf(moov, track);
  if (durationSeconds === 0) throw empty('This M4A holds no sound');
  if (!firstMdat || !(durationSeconds <= file.sizeBytes / MIN_BYTES_PER_SECOND)) throw damaged();

  const isMoovLate = firstMdat.start < moov.start;
  if (isMoovLate) moveMoovForward(moov, firstMdat.start, outputPath);
  return {
    format: 'm4a',
    durationSeconds,
    tags: readM4aTags(moov),
    path: isMoovLate ? outputPath : file.path,
    warning: null,
  };
}

function readLayout(file: InputFile) {
  let moov: Box | undefined;
  let firstMdat: Box | undefined;
  let isComplete = true;
  for (const box of topLevelBoxes(file)) {
    // Other boxes may overrun: that is how padding or an ID3v1 tag after the last one reads.
    const fits = box.end <= file.sizeBytes;
    if (box.type === 'moov' && fits) moov ??= box;
    if (box.type === 'moof') isComplete = false; // until its `mdat` follows
    if (box.type === 'mdat') {
      firstMdat ??= box;
      isComplete = fits;
    }
  }
  return { moov, firstMdat, isComplete };
}
