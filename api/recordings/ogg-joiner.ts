// Encoders start a new Ogg stream at each reconnect, and some at each track. Browsers stop at the
// first such seam, so the pages are renumbered as one stream that starts at zero (RFC 3533).
import { oggChecksum, OPUS_SAMPLE_RATE, type Frame } from '../frames/index.ts';

const NO_PACKET_ENDS = -1n;
const END_OF_STREAM = 4;
const AT = { flags: 5, granule: 6, serial: 14, sequence: 18, checksum: 22, laceCount: 26 };

/** No vendor and no comments: the first track's tags would mislabel the whole show. */
function emptyTagsPage() {
  const packet = Buffer.from('OpusTags'.padEnd(16, '\0'));
  const header = Buffer.from('OggS'.padEnd(AT.laceCount, '\0'));
  return Buffer.concat([header, Buffer.of(1, packet.length), packet]);
}

/** Gives a function that turns each page of sound into the bytes to append. */
export function createOggJoiner(headPage: Buffer) {
  let sequence = 0;
  let seconds = 0;

  function renumber(original: Buffer) {
    const page = Buffer.from(original);
    page.writeUInt8(page.readUInt8(AT.flags) & ~END_OF_STREAM, AT.flags);
    if (page.readBigInt64LE(AT.granule) !== NO_PACKET_ENDS) {
      page.writeBigInt64LE(BigInt(Math.round(seconds * OPUS_SAMPLE_RATE)), AT.granule);
    }
    page.writeUInt32LE(1, AT.serial);
    page.writeUInt32LE(sequence++, AT.sequence);
    page.writeUInt32LE(oggChecksum(page), AT.checksum);
    return page;
  }

  return ({ bytes, durationSeconds }: Frame): Buffer[] => {
    const opening = sequence === 0 ? [headPage, emptyTagsPage()].map(renumber) : [];
    seconds += durationSeconds;
    return [...opening, renumber(bytes)];
  };
}
