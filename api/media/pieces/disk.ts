import { appendFile, constants, open, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Platform } from '../../platform/index.ts';
import { ifMissing } from '../../platform/storage/missing.ts';
import type { Pieces } from './index.ts';

/** One growing file in the scratch folder. */
export function piecesOnDisk({ scratch }: Platform, uploadId: string): Pieces {
  const path = join(scratch.directory, uploadId);
  return {
    arrivedBytes: () => stat(path).then(({ size }) => size, ifMissing(0)),
    async append(content, offset) {
      // Not opened to append: a request that has lost the lock must not add its bytes twice.
      await using file = await open(path, constants.O_WRONLY | constants.O_CREAT);
      let position = offset;
      for await (const chunk of content as AsyncIterable<Buffer>) {
        for (let rest = chunk; rest.length > 0;) {
          const { bytesWritten } = await file.write(rest, 0, rest.length, position);
          position += bytesWritten;
          rest = rest.subarray(bytesWritten);
        }
      }
      await file.datasync();
      return position;
    },
    async asFile(use) {
      // An empty upload has had no piece to make the file.
      await appendFile(path, '');
      return use(path);
    },
    remove: () => rm(path, { force: true }),
  };
}
