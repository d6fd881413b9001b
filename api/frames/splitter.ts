import { createByteQueue } from './byte-queue.ts';
import { refuseForeignContainer, unknownFormat } from './foreign-formats.ts';
import { type Frame, type Splitter, UnknownFormatError } from './frame.ts';
import { ID3_HEADER_BYTES, id3TagBytes } from './id3.ts';
import { createMpegReader } from './mpeg-reader.ts';
import { createOpusReader } from './opus-reader.ts';
import { hasText, PEEK_BYTES, type Step } from './step.ts';

const MAX_BYTES_WITHOUT_FRAME = 64 * 1024;
const FIRST_BYTES = new Set(Buffer.from('\xffOI', 'latin1')); // of a frame, a page and a tag

/**
 * Cuts MP3, ADTS AAC and Ogg Opus into whole frames, going by content alone: ffmpeg announces
 * `audio/mpeg` for all three. An MP3 or AAC frame is given once the next one has begun.
 */
export function createSplitter(): Splitter {
  const queue = createByteQueue();
  const readMpeg = createMpegReader();
  const readOpus = createOpusReader();
  let tagBytesLeft = 0;
  let bytesWithoutFrame = 0;
  let isAfterJunk = false;
  let failure: UnknownFormatError | undefined;

  function read(bytes: Buffer): Step {
    if (!isAfterJunk) refuseForeignContainer(bytes);
    if (hasText(bytes, 0, 'OggS\0')) return readOpus(bytes);
    const tagBytes = id3TagBytes(bytes, 0);
    if (tagBytes === null) return readMpeg(bytes, isAfterJunk);
    // Cover art is no sign of a foreign format, so only the header counts as skipped.
    tagBytesLeft = tagBytes - ID3_HEADER_BYTES;
    return { skipBytes: ID3_HEADER_BYTES };
  }

  function splitInto(frames: Frame[]): void {
    for (;;) {
      const tagBytes = Math.min(tagBytesLeft, queue.unread().length);
      queue.drop(tagBytes);
      tagBytesLeft -= tagBytes;
      const bytes = queue.unread();
      const step = bytes.length < PEEK_BYTES ? 'wait' : read(bytes);
      if (step === 'wait') return;
      isAfterJunk = step === 'junk';

      if (step !== 'junk' && 'bytes' in step) {
        // A copy, so that keeping a frame does not keep all that arrived with it.
        frames.push({ ...step, bytes: Buffer.from(step.bytes) });
        queue.drop(step.bytes.length);
        bytesWithoutFrame = 0;
        continue;
      }
      const skipBytes = step === 'junk' ? nextCandidate(bytes) : step.skipBytes;
      queue.drop(skipBytes);
      bytesWithoutFrame += skipBytes;
      if (bytesWithoutFrame > MAX_BYTES_WITHOUT_FRAME) {
        throw unknownFormat('data in an unknown format');
      }
    }
  }

  return {
    push(bytes) {
      if (failure) throw failure;
      const frames: Frame[] = [];
      queue.add(bytes);
      try {
        splitInto(frames);
      } catch (error) {
        if (!(error instanceof UnknownFormatError)) throw error;
        failure = error;
        // The sound before the trouble is still given; then the next push throws.
        if (frames.length === 0) throw error;
      }
      return frames;
    },
  };
}

function nextCandidate(bytes: Buffer): number {
  let at = 1;
  while (at + PEEK_BYTES <= bytes.length && !FIRST_BYTES.has(bytes.readUInt8(at))) at++;
  return at;
}
