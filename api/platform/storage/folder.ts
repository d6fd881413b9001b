import { createWriteStream } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { newId } from '../ids.ts';
import { KB } from '../units.ts';
import { createPieceReader } from './file-pieces.ts';
import type { Storage, StoredKey } from './index.ts';
import { ifMissing } from './missing.ts';

const UNFINISHED = '.part';
/** A disk that is mounted as the folder brings this along, and only root may read it. */
const OF_THE_DISK = 'lost+found';

/** A file that goes while it is listed is left out. */
async function* walk(root: string, key: string, finished = true): AsyncGenerator<StoredKey> {
  const file = await stat(join(root, key)).catch(ifMissing(undefined));
  if (file?.isFile() && key.endsWith(UNFINISHED) !== finished) {
    yield { key, sizeBytes: file.size, modifiedAt: file.mtimeMs };
  }
  if (!file?.isDirectory() || key === OF_THE_DISK) return;
  for (const name of await readdir(join(root, key)).catch(ifMissing([]))) {
    yield* walk(root, posix.join(key, name), finished);
  }
}

/** A new name outlasts a power cut only once the folder that holds it is on disk. */
async function syncFolders(folder: string, upTo: string) {
  if (process.platform === 'win32') return;
  await using handle = await open(folder);
  await handle.sync();
  if (folder.length > upTo.length) await syncFolders(dirname(folder), upTo);
}

export function folderStorage(root: string): Storage {
  const piecesOf = createPieceReader();
  return {
    async put(key, content) {
      const path = join(root, key);
      const folder = dirname(path);
      const unfinished = `${path}.${newId()}${UNFINISHED}`;
      // The pipeline reports an error from before it began; unheard, it would end the process.
      content.on('error', () => undefined);
      const firstMade = await mkdir(folder, { recursive: true });
      const file = createWriteStream(unfinished, { flush: true });
      try {
        await pipeline(content, file);
        await rename(unfinished, path);
      } catch (error) {
        // A file that is still being opened would appear after its removal.
        if (!file.closed) await new Promise<void>((resolve) => file.once('close', resolve));
        await rm(unfinished, { force: true });
        throw error;
      }
      await syncFolders(folder, firstMade ? dirname(firstMade) : folder);
      return file.bytesWritten;
    },
    async read(key, range) {
      // Opening first makes a missing file an error before any header has been sent.
      const file = await open(join(root, key));
      return file.createReadStream({ ...range, highWaterMark: 256 * KB });
    },
    pieces: (key, range) => piecesOf(join(root, key), range),
    async stat(key) {
      const { size, mtimeMs } = await stat(join(root, key));
      return { sizeBytes: size, modifiedAt: mtimeMs };
    },
    list: (key) => walk(root, key),
    linkTo: () => undefined,
    remove: (key) => rm(join(root, key), { recursive: true, force: true }),
    async removeUnfinished(beforeMs) {
      for await (const { key, modifiedAt } of walk(root, '', false)) {
        if (modifiedAt < beforeMs) await rm(join(root, key), { force: true });
      }
    },
  };
}
