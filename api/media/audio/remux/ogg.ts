import { OPUS_SAMPLE_RATE } from '../../../frames/index.ts';
import type { InputFile } from '../input-file.ts';

const HEADER_BYTES = 27;

/**
 * Copies the whole pages of one Ogg Opus stream that starts at zero, and gives its length in
 * seconds (RFC 3533, section 6, and RFC 7845, section 4).
 */
export function remuxOgg(file: InputFile, outputPath: string): number {
  let end = 0;
  let granules = 0;
  while (file.text(end, 4) === 'OggS' && end + HEADER_BYTES <= file.sizeBytes) {
    const header = file.bytes(end, HEADER_BYTES);
    const laceCount = header.readUInt8(26);
    const bodyBytes = file
      .bytes(end + HEADER_BYTES, laceCount)
      .reduce((sum, lace) => sum + lace, 0);
    const pageEnd = end + HEADER_BYTES + laceCount + bodyBytes;
    if (pageEnd > file.sizeBytes) break;
    granules = Math.max(granules, Number(header.readBigInt64LE(6)));
    end = pageEnd;
  }
  file.copyTo(outputPath, [{ start: 0, end }]);
  return granules / OPUS_SAMPLE_RATE;
}
