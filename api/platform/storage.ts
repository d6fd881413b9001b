import { createWriteStream } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { KB } from './units.ts';

export interface ByteRange {
  start: number;
  /** Inclusive, as in HTTP. */
  end: number;
}

/** Where media lives. It deals in keys and streams, so that a bucket can stand in for the folder. */
export interface Storage {
  /** Stores all of the content or none of it, and gives its size in bytes. */
  put(key: string, content: Readable): Promise<number>;
  read(key: string, range?: ByteRange): Promise<Readable>;
  stat(key: string): Promise<{ sizeBytes: number; modifiedAt: number }>;
  /** The bytes of every key under this one. */
  measure(key: string): Promise<number>;
  /** Removes the key and every key under it. Removing what is not there is no error. */
  remove(key: string): Promise<void>;
}

const unfinished = (path: string) => `${path}.part`;

/** What is missing, or goes while it is counted, takes no room. */
async function folderBytes(folder: string): Promise<number> {
  let bytes = 0;
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) bytes += await folderBytes(path);
    else bytes += (await stat(path).catch(() => undefined))?.size ?? 0;
  }
  return bytes;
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
    measure: (key) => folderBytes(join(root, key)),
    async remove(key) {
      const path = join(root, key);
      await rm(path, { recursive: true, force: true });
      await rm(unfinished(path), { force: true });
    },
  };
}
