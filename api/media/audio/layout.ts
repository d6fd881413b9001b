// What a few small reads tell of a file, which is cheap enough for the main thread.
import type { AssetFormat } from '../formats.ts';
import { skipId3Tags } from './id3.ts';
import { convertibleFormatIn } from './identify.ts';
import { InputFile } from './input-file.ts';
import { topLevelBoxes } from './m4a/boxes.ts';

const MAX_LEADING_BOXES = 64;

function reading<Result>(path: string, read: (file: InputFile) => Result) {
  const file = new InputFile(path);
  try {
    return read(file);
  } finally {
    file.close();
  }
}

/** The container, if it is one that ffmpeg is trusted to open. */
export const convertibleFormatOf = (path: string) => reading(path, convertibleFormatIn);

/** The tags, art and index before the first sound. Other formats are served only briefly. */
export const headerBytesOf = (path: string, format: AssetFormat) =>
  reading(path, (file) => {
    if (format === 'mp3') return Math.min(skipId3Tags(file, 0), file.sizeBytes);
    if (format !== 'm4a') return 0;
    const boxes = topLevelBoxes(file).take(MAX_LEADING_BOXES);
    return boxes.find(({ type }) => type === 'mdat')?.bodyStart ?? 0;
  });
