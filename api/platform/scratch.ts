import { mkdir, readdir, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import type { Config } from './config.ts';
import { freeBytesAt } from './disk.ts';
import { Problem } from './http/problem.ts';
import { newId } from './ids.ts';
import type { Log } from './log.ts';
import { describeBytes, MINUTE_MS, SECOND_MS } from './units.ts';

const TEMPORARY = '.tmp';
const TIDY_EVERY_MS = 5 * SECOND_MS;
const ABANDONED_AFTER_MS = MINUTE_MS;

export interface ScratchFile extends AsyncDisposable {
  path: string;
}

/** Processes may share the folder, so each shows that it lives by touching the files that it holds. */
function heldFiles() {
  const paths = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  function touchAll() {
    const now = new Date();
    // A name may have no file yet.
    for (const path of paths) utimes(path, now, now).catch(() => undefined);
  }
  return {
    has: (path: string) => paths.has(path),
    add(path: string) {
      if (paths.size === 0) timer = setInterval(touchAll, TIDY_EVERY_MS).unref();
      paths.add(path);
    },
    delete(path: string) {
      paths.delete(path);
      if (paths.size === 0) clearInterval(timer);
    },
  };
}

/** Local disk for files on their way to storage. It is in `DATA_DIR`, since /tmp is often memory. */
export async function openScratch(
  { dataDir, diskReserveBytes }: Config,
  canEmptyTrash?: () => Promise<boolean>,
) {
  const directory = join(dataDir, 'scratch');
  await mkdir(directory, { recursive: true });
  const held = heldFiles();
  const freeBytes = () => freeBytesAt(directory);

  async function removeUntouchedSince(epochMs: number, suffix = '') {
    for (const name of await readdir(directory)) {
      const path = join(directory, name);
      if (!name.endsWith(suffix) || held.has(path)) continue;
      const file = await stat(path).catch(() => undefined);
      if (file?.isFile() && file.mtimeMs < epochMs) await rm(path, { force: true });
    }
  }

  return {
    directory,
    freeBytes,
    /** For the pieces of transfers that nobody has resumed. */
    removeUntouchedSince,

    /** A free name, whose file is removed at the end of the `await using` block. */
    file(): ScratchFile {
      const path = join(directory, newId() + TEMPORARY);
      held.add(path);
      return {
        path,
        [Symbol.asyncDispose]() {
          held.delete(path);
          return rm(path, { force: true });
        },
      };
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

    /** Removes a killed process's files from now on. It is no job, as each machine has its own. */
    keepTidy(log: Log) {
      setInterval(() => {
        removeUntouchedSince(Date.now() - ABANDONED_AFTER_MS, TEMPORARY).catch((err: unknown) =>
          log.warn({ err }, 'The scratch folder could not be tidied'),
        );
      }, TIDY_EVERY_MS).unref();
    },
  };
}

export type Scratch = Awaited<ReturnType<typeof openScratch>>;
