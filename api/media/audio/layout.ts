// What a few small reads tell of a file, which is cheap enough for the main thread.
import type { AssetFormat } from '../formats.ts';
import { skipId3Tags } from './id3.ts';
import { InputFile } from './input-file.ts';
import { topLevelBoxes } from './m4a/boxes.ts';

const MAX_LEADING_BOXES = 64;

/* eslint-disable no-control-regex -- these patterns match binary signatures */
const CONVERTIBLE: [RegExp, AssetFormat][] = [
  [/^fLaC/, 'flac'],
  [/^OggS/, 'ogg'],
  [/^FORM....AIF[FC]/s, 'aiff'],
  [/^\xff[\xf0\xf1\xf8\xf9]/, 'aac'],
  [/^\x1a\x45\xdf\xa3.*webm/s, 'webm'],
  [/^\x1a\x45\xdf\xa3/, 'mkv'],
  [/^\x00...(ftyp|moov|wide)/s, 'mp4'],
];
/* eslint-enable no-control-regex */

function reading<Result>(path: string, read: (file: InputFile) => Result) {
  const file = new InputFile(path);
  try {
    return read(file);
  } finally {
    file.close();
  }
}

/** The container, if it is one that ffmpeg is trusted to open. */
export const convertibleFormatOf = (path: string) =>
  reading(path, (file) => {
    const head = file.bytes(skipId3Tags(file, 0), 64).toString('latin1');
    return CONVERTIBLE.find(([pattern]) => pattern.test(head))?.[1];
  });

/** The tags, art and index before the first sound. Other formats are served only briefly. */
export const headerBytesOf = (path: string, format: AssetFormat) =>
  reading(path, (file) => {
    if (format === 'mp3') return Math.min(skipId3Tags(file, 0), file.sizeBytes);
    if (format !== 'm4a') return 0;
    const boxes = topLevelBoxes(file).take(MAX_LEADING_BOXES);
    return boxes.find(({ type }) => type === 'mdat')?.bodyStart ?? 0;
  });
