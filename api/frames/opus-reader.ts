import { refuseForeignOggCodec, unknownFormat } from './foreign-formats.ts';
import type { Frame, StreamFormat } from './frame.ts';
import { claimedPage, type OggPage, readOggPage } from './ogg-page.ts';
import { OPUS_SAMPLE_RATE, packetSamples, titleInTags } from './opus-packets.ts';
import { hasText, type Step } from './step.ts';

const OPUS_HEAD_BYTES = 19;
// Every listener is sent the tags before any sound, cover art and all.
const MAX_TAGS_BYTES = 1024 * 1024;
// False pages can overlap, which would have the same bytes summed thousands of times.
const MAX_DAMAGED_BYTES = 512 * 1024;

interface OpusStream {
  serial: number;
  format: StreamFormat;
  /** Present until the last page of the tags. */
  tags?: { pieces: Buffer[]; pageBytes: number };
}

/** Reads Ogg pages, following a chain of Opus streams (RFC 7845, section 3). */
export function createOpusReader() {
  let stream: OpusStream | undefined;
  let damagedBytes = 0;

  return (bytes: Buffer): Step => {
    const claimed = claimedPage(bytes);
    if (!claimed) return 'wait';
    const page = readOggPage(claimed);
    damagedBytes = Math.max(0, damagedBytes + (page ? -claimed.length : claimed.length));
    if (damagedBytes > MAX_DAMAGED_BYTES) throw unknownFormat('damaged Ogg pages');
    if (!page) return 'junk';

    const skip = { skipBytes: claimed.length };
    if (!page.opensStream)
      return (stream?.serial === page.serial && nextPage(stream, page)) || skip;
    const opened = openStream(page);
    if (!opened) return skip;
    stream = opened;
    return { bytes: claimed, format: stream.format, durationSeconds: 0, header: 'first' };
  };
}

function openStream({ serial, pieces: [head] }: OggPage): OpusStream | null {
  if (!head) return null;
  refuseForeignOggCodec(head);
  if (!hasText(head, 0, 'OpusHead') || head.length < OPUS_HEAD_BYTES) return null;
  return {
    serial,
    format: { codec: 'opus', sampleRate: OPUS_SAMPLE_RATE, channels: head.readUInt8(9) },
    tags: { pieces: [], pageBytes: 0 },
  };
}

function nextPage(stream: OpusStream, page: OggPage): Frame | null {
  const { format, tags } = stream;
  if (!tags) {
    // A packet counts for the page where it starts, which has its table of contents.
    const packets = page.pieces.slice(page.isContinued ? 1 : 0);
    const samples = packets.reduce((sum, packet) => sum + packetSamples(packet), 0);
    return { bytes: page.bytes, format, durationSeconds: samples / OPUS_SAMPLE_RATE };
  }

  const [piece] = page.pieces;
  // Nobody can play a stream whose tags were lost.
  if (!piece || (tags.pieces.length === 0 && !hasText(piece, 0, 'OpusTags'))) return null;
  tags.pieces.push(Buffer.from(piece));
  tags.pageBytes += page.bytes.length;
  if (tags.pageBytes > MAX_TAGS_BYTES) throw unknownFormat('over 1 MB of tags instead of sound');
  const frame: Frame = { bytes: page.bytes, format, durationSeconds: 0, header: 'rest' };
  if (!page.endsPacket) return frame;
  stream.tags = undefined;
  const title = titleInTags(Buffer.concat(tags.pieces));
  return title ? { ...frame, title } : frame;
}
