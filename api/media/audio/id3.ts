import type { InputFile } from './input-file.ts';

export const ID3_HEADER_BYTES = 10;
const HAS_FOOTER = 0x10;

/** Where the ID3v2 tag at `position` says that it ends, or null if no tag starts there. */
export function id3TagEnd(file: InputFile, position: number): number | null {
  if (file.text(position, 3) !== 'ID3') return null;
  const version = file.uint32(position) & 0xff;
  if (version < 2 || version > 4) return null;
  const flags = file.uint32(position + 2) & 0xff;
  const footerBytes = version === 4 && flags & HAS_FOOTER ? ID3_HEADER_BYTES : 0;
  return position + ID3_HEADER_BYTES + fromSyncsafe(file.uint32(position + 6)) + footerBytes;
}

/** The first position from here on that is not in an ID3v2 tag; it may be past the file's end. */
export function skipId3Tags(file: InputFile, start: number): number {
  let position = start;
  for (let end = id3TagEnd(file, position); end !== null; end = id3TagEnd(file, position)) {
    position = end;
  }
  return position;
}

/** The tag at `start`, cut to at most `maxBytes` and with its size field saying so. */
export function readId3Tag(file: InputFile, start: number, maxBytes: number): Buffer {
  const end = id3TagEnd(file, start) ?? start;
  const tag = file.bytes(start, Math.min(end - start, maxBytes));
  if (tag.length < ID3_HEADER_BYTES) return Buffer.alloc(0);
  tag.writeUInt32BE(toSyncsafe(tag.length - ID3_HEADER_BYTES), 6);
  return tag;
}

// Sizes use seven bits of each byte, so that they never look like the start of an MP3 frame.
function fromSyncsafe(word: number): number {
  return [0, 1, 2, 3].reduce((size, i) => size | (((word >>> (8 * i)) & 0x7f) << (7 * i)), 0);
}

function toSyncsafe(size: number): number {
  return [0, 1, 2, 3].reduce((word, i) => word | (((size >>> (7 * i)) & 0x7f) << (8 * i)), 0);
}
