import { mkdir, readdir, rm, stat, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import type { Config } from './config.ts';
import { Problem } from './http/problem.ts';
import { newId } from './ids.ts';
import { describeBytes } from './units.ts';

export interface ScratchFile extends AsyncDisposable {
  path: string;
}

/** Local disk for files on their way to storage. It is in `DATA_DIR`, since /tmp is often memory. */
export async function openScratch(
  { dataDir, diskReserveBytes }: Config,
  canEmptyTrash?: () => Promise<boolean>,
) {
  const directory = join(dataDir, 'scratch');
  await mkdir(directory, { recursive: true });

  async function freeBytes() {
    const { bavail, bsize } = await statfs(directory);
    return bavail * bsize;
  }

  return {
    directory,
    freeBytes,

    /** A free name, whose file is removed at the end of the `await using` block. */
    file(): ScratchFile {
      const path = join(directory, `${newId()}.tmp`);
      return { path, [Symbol.asyncDispose]: () => rm(path, { force: true }) };
    },

    /** Refuses a write that would eat into the space kept free for the database. */
    async requireRoom(bytes: number) {
      if ((await freeBytes()) - bytes >= diskReserveBytes) return;
      const remedy = (await canEmptyTrash?.().catch(() => false))
        ? 'empty the trash (Admin, System) or make space'
        : 'make space';
      throw new Problem(
        507,
        `The server has no room for this file: it keeps ${describeBytes(diskReserveBytes)} of ` +
          `its disk free. Ask the admin to ${remedy}, then try again.`,
      );
    },

    /** Removes what a killed process left behind. */
    async removeUntouchedSince(epochMs: number) {
      for (const name of await readdir(directory)) {
        const path = join(directory, name);
        const file = await stat(path).catch(() => undefined);
        if (file && file.mtimeMs < epochMs) await rm(path, { force: true });
      }
    },
  };
}

export type Scratch = Awaited<ReturnType<typeof openScratch>>;
