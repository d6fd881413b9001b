// The Ogg page format is RFC 3533, section 6.

const FIXED_HEADER_BYTES = 27;
const CHECKSUM_OFFSET = 22;
const FULL_SEGMENT_BYTES = 255;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  return crc;
});

export interface OggPage {
  bytes: Buffer;
  serial: number;
  opensStream: boolean;
  /** Whether its first piece is the rest of a packet from the page before. */
  isContinued: boolean;
  /** Its packets, of which the first and the last may be only a part. */
  pieces: Buffer[];
  endsPacket: boolean;
}

/** The bytes that the page at the start claims, once they have all arrived. */
export function claimedPage(bytes: Buffer): Buffer | null {
  const segmentCount = bytes[FIXED_HEADER_BYTES - 1];
  if (segmentCount === undefined) return null;
  const sizeBytes = segmentsOf(bytes).reduce(
    (sum, size) => sum + size,
    FIXED_HEADER_BYTES + segmentCount,
  );
  return sizeBytes <= bytes.length ? bytes.subarray(0, sizeBytes) : null;
}

export function oggChecksum(page: Buffer): number {
  let crc = 0;
  for (let at = 0; at < page.length; at++) {
    const byte = at >= CHECKSUM_OFFSET && at < CHECKSUM_OFFSET + 4 ? 0 : (page[at] ?? 0);
    crc = (crc << 8) ^ (CRC_TABLE[(crc >>> 24) ^ byte] ?? 0);
  }
  return crc >>> 0;
}

/** Null when the checksum is wrong. */
export function readOggPage(bytes: Buffer): OggPage | null {
  if (oggChecksum(bytes) !== bytes.readUInt32LE(CHECKSUM_OFFSET)) return null;
  const segments = segmentsOf(bytes);
  const pieces: Buffer[] = [];
  let start = FIXED_HEADER_BYTES + segments.length;
  let end = start;
  segments.forEach((sizeBytes, index) => {
    end += sizeBytes;
    if (sizeBytes === FULL_SEGMENT_BYTES && index < segments.length - 1) return;
    pieces.push(bytes.subarray(start, end));
    start = end;
  });
  const flags = bytes.readUInt8(5);
  return {
    bytes,
    serial: bytes.readUInt32LE(14),
    opensStream: (flags & 2) !== 0,
    isContinued: (flags & 1) !== 0,
    pieces,
    endsPacket: segments.some((sizeBytes) => sizeBytes < FULL_SEGMENT_BYTES),
  };
}

const segmentsOf = (page: Buffer) =>
  page.subarray(FIXED_HEADER_BYTES, FIXED_HEADER_BYTES + page.readUInt8(FIXED_HEADER_BYTES - 1));
