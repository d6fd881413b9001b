import { readAdtsHeader } from './adts-header.ts';
import { unknownFormat } from './foreign-formats.ts';
import { sameFormat, type StreamFormat } from './frame.ts';
import { id3TagBytes } from './id3.ts';
import { readMpegHeader } from './mpeg-header.ts';
import { hasText, PEEK_BYTES, type Step } from './step.ts';

// Noise often passes for one header, but not for three at the right distances.
const HEADERS_IN_A_RUN = 3;
const VBRI_OFFSET = 36;
const ID3_FIRST_BYTE = 0x49;

interface Header {
  format: StreamFormat;
  sizeBytes: number;
  durationSeconds: number;
  /** These two are absent for AAC. */
  layer?: number;
  payloadOffset?: number;
}

/** Reads MP3 and ADTS frames. They have no checksum, so only what follows proves one whole. */
export function createMpegReader() {
  let previous: Header | undefined;

  return (bytes: Buffer, isAfterJunk: boolean): Step => {
    if (isAfterJunk) previous = undefined;
    const header = headerAt(bytes, 0);
    if (!header) return 'junk';
    const isKnown = previous && isSameStream(previous, header);
    const isWhole = isKnown ? endsAtBoundary(bytes, header) : startsRun(bytes, 0);
    if (isWhole !== true) return isWhole || 'junk';

    const { format, sizeBytes, durationSeconds, layer = 3 } = header;
    if (layer !== 3) throw unknownFormat(`MPEG Layer ${layer} (MP${layer}) audio`);
    previous = header;
    const frame = bytes.subarray(0, sizeBytes);
    const cutAt = findCut(frame, header);
    if (cutAt !== null) return { skipBytes: cutAt };
    // A player would take its length for the whole stream's.
    if (describesFile(frame, header)) return { skipBytes: sizeBytes };
    return { bytes: frame, format, durationSeconds };
  };
}

function headerAt(bytes: Buffer, at: number): Header | null {
  const mpeg = readMpegHeader(bytes.readUInt32BE(at));
  const header = mpeg ?? readAdtsHeader(bytes, at);
  if (!header) return null;
  return {
    format: {
      codec: mpeg ? 'mp3' : 'aac',
      sampleRate: header.sampleRate,
      channels: header.channels,
    },
    sizeBytes: header.sizeBytes,
    durationSeconds: header.durationSeconds,
    layer: mpeg?.layer,
    payloadOffset: mpeg?.payloadOffset,
  };
}

const isSameStream = (one: Header, other: Header) =>
  one.layer === other.layer && sameFormat(one.format, other.format);

function startsRun(bytes: Buffer, start: number): boolean | 'wait' {
  let previous: Header | undefined;
  for (let count = 0, at = start; count < HEADERS_IN_A_RUN; count++) {
    if (at + PEEK_BYTES > bytes.length) return 'wait';
    const header = headerAt(bytes, at);
    if (!header || (previous && !isSameStream(previous, header))) return false;
    at += header.sizeBytes;
    previous = header;
  }
  return true;
}

function endsAtBoundary(bytes: Buffer, header: Header): boolean | 'wait' {
  const end = header.sizeBytes;
  if (end + PEEK_BYTES > bytes.length) return 'wait';
  const next = headerAt(bytes, end);
  if (next) return isSameStream(header, next) || startsRun(bytes, end);
  const isTag = id3TagBytes(bytes, end) !== null || hasText(bytes, end, 'TAG');
  return isTag || hasText(bytes, end, 'OggS');
}

/** Finds a tag or frame that came after a cut, and by chance ends where the cut frame would. */
function findCut(frame: Buffer, header: Header): number | null {
  for (let at = 1; at + PEEK_BYTES <= frame.length; at++) {
    if (frame[at] !== 0xff && frame[at] !== ID3_FIRST_BYTE) continue;
    const inner = headerAt(frame, at);
    const sizeBytes =
      inner && isSameStream(header, inner) ? inner.sizeBytes : id3TagBytes(frame, at);
    if (sizeBytes === frame.length - at) return at;
  }
  return null;
}

function describesFile(frame: Buffer, { payloadOffset }: Header): boolean {
  if (payloadOffset === undefined) return false;
  return (
    hasText(frame, payloadOffset, 'Xing') ||
    hasText(frame, payloadOffset, 'Info') ||
    hasText(frame, VBRI_OFFSET, 'VBRI')
  );
}
