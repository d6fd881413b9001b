import { isUtf8 } from 'node:buffer';
import type { ByteRange, InputFile } from '../input-file.ts';
import { readId3v2Tags } from '../mp3/tags.ts';
import type { AudioTags, PreparedAudio } from '../prepared-audio.ts';
import { cleanTags } from '../tags.ts';
import { chunkAfter, chunkAt, readWavLayout } from './layout.ts';

const MAX_VALUE_BYTES = 64 * 1024;
const WANTED = ['INAM', 'ICMT', 'ITRK', 'IPRT'];

export async function prepareWav(file: InputFile): Promise<PreparedAudio> {
  const { durationSeconds, info, id3 } = readWavLayout(file);
  const tags = {
    ...(info && readInfoTags(file, info)),
    ...(id3 && (await readId3v2Tags(file, id3.start, id3.end))),
  };
  return { format: 'wav', durationSeconds, tags, path: file.path, warning: null };
}

function readInfoTags(file: InputFile, info: ByteRange): AudioTags {
  const values = new Map<string, string>();
  let chunk = chunkAt(file, info.start);
  for (; chunk && chunk.end <= info.end; chunk = chunkAfter(file, chunk)) {
    if (!WANTED.includes(chunk.id)) continue;
    const bytes = file.bytes(chunk.start, Math.min(chunk.end - chunk.start, MAX_VALUE_BYTES));
    // The encoding is not declared: newer programs write UTF-8, older ones the Windows code page.
    const text = new TextDecoder(isUtf8(bytes) ? 'utf-8' : 'windows-1252').decode(bytes);
    values.set(chunk.id, text.split('\0', 1).join());
  }
  return cleanTags({
    title: values.get('INAM'),
    description: values.get('ICMT'),
    number: values.get('ITRK') ?? values.get('IPRT'),
  });
}
