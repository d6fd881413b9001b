import { id3TagEnd, readId3Tag } from '../id3.ts';
import type { InputFile } from '../input-file.ts';
import type { AudioTags } from '../prepared-audio.ts';
import { MAX_TAG_BYTES, parseTags } from '../tags.ts';

const MAX_LEADING_TAGS = 4;
const ID3V1_BYTES = 128;
const APE_FOOTER_BYTES = 32;

export async function readMp3Tags(file: InputFile, audioStart: number): Promise<AudioTags> {
  let tags: AudioTags = {};
  let position = 0;
  for (let count = 0; count < MAX_LEADING_TAGS && position < audioStart; count++) {
    const end = id3TagEnd(file, position);
    if (end === null) break;
    // Taggers add their tag in front of older ones, so the first value wins.
    tags = { ...(await readId3v2Tags(file, position, audioStart)), ...tags };
    position = end;
  }
  if (tags.title) return tags;
  return { ...(await readTrailingTags(file)), ...tags };
}

export async function readId3v2Tags(file: InputFile, start: number, end: number) {
  const tag = readId3Tag(file, start, Math.min(end - start, MAX_TAG_BYTES));
  return tag.length > 0 ? parseTags(tag, 'audio/mpeg') : {};
}

async function readTrailingTags(file: InputFile): Promise<AudioTags> {
  const hasId3v1 = file.text(file.sizeBytes - ID3V1_BYTES, 3) === 'TAG';
  const end = file.sizeBytes - (hasId3v1 ? ID3V1_BYTES : 0);
  const footer = end - APE_FOOTER_BYTES;
  const hasApe = file.text(footer, 8) === 'APETAGEX';
  if (!hasId3v1 && !hasApe) return {};
  const apeBytes = hasApe ? file.bytes(footer + 12, 4).readUInt32LE() : 0;
  const start = apeBytes > Math.min(end, MAX_TAG_BYTES) ? end : end - apeBytes;
  // The parser looks for frames first, so it gets some silence to look through.
  const lead = Buffer.alloc(256);
  return parseTags(Buffer.concat([lead, file.bytes(start, file.sizeBytes)]), 'audio/mpeg');
}
