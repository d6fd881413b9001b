import { createWriteStream } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { KB } from '../units.ts';
import type { Storage, StoredKey } from './index.ts';

const UNFINISHED = '.part';
const unfinished = (path: string) => path + UNFINISHED;

const ifMissing =
  <Fallback>(fallback: Fallback) =>
  (error: unknown) => {
    if (!['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    return fallback;
  };

/** A file that goes while it is listed is left out. */
async function* walk(root: string, key: string): AsyncGenerator<StoredKey> {
  const file = await stat(join(root, key)).catch(ifMissing(undefined));
  if (file?.isFile()) yield { key, sizeBytes: file.size, modifiedAt: file.mtimeMs };
  if (!file?.isDirectory()) return;
  for (const name of await readdir(join(root, key)).catch(ifMissing([]))) {
    if (!name.endsWith(UNFINISHED)) yield* walk(root, posix.join(key, name));
  }
}

export function folderStorage(root: string): Storage {
  return {
    async put(key, content) {
      const path = join(root, key);
      // The pipeline reports an error from before it began; unheard, it would end the process.
      content.on('error', () => undefined);
      await mkdir(dirname(path), { recursive: true });
      const file = createWriteStream(unfinished(path), { flush: true });
      try {
        await pipeline(content, file);
        await rename(unfinished(path), path);
        return file.bytesWritten;
      } finally {
        await rm(unfinished(path), { force: true });
      }
    },
    async read(key, range) {
      // Opening first makes a missing file an error before any header has been sent.
      const file = await open(join(root, key));
      return file.createReadStream({ ...range, highWaterMark: 256 * KB });
    },
    async stat(key) {
      const { size, mtimeMs } = await stat(join(root, key));
      return { sizeBytes: size, modifiedAt: mtimeMs };
    },
    list: (key) => walk(root, key),
    async remove(key) {
      const path = join(root, key);
      await rm(path, { recursive: true, force: true });
      await rm(unfinished(path), { force: true });
    },
  };
}
