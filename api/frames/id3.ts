import { hasText } from './step.ts';

export const ID3_HEADER_BYTES = 10;
const HAS_FOOTER = 0x10;
// Room for cover art. Believing a broken size could swallow hours of sound.
const MAX_TAG_BYTES = 8 * 1024 * 1024;

/** The whole size of the ID3v2 tag that starts at `at`, if one does. */
export function id3TagBytes(bytes: Buffer, at: number): number | null {
  if (!hasText(bytes, at, 'ID3')) return null;
  const version = bytes.readUInt8(at + 3);
  const sizeDigits = bytes.subarray(at + 6, at + ID3_HEADER_BYTES);
  if (version < 2 || version > 4 || sizeDigits.some((digit) => digit > 0x7f)) return null;
  const bodyBytes = sizeDigits.reduce((size, digit) => size * 128 + digit, 0);
  const hasFooter = version === 4 && bytes.readUInt8(at + 5) & HAS_FOOTER;
  return bodyBytes > MAX_TAG_BYTES ? null : bodyBytes + ID3_HEADER_BYTES * (hasFooter ? 2 : 1);
}
