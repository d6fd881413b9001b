// The folder that an operator backs up to. It holds backups named for their time, and drafts.
import { existsSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { causeOf } from '../../api/platform/cause.ts';
import { StartError } from '../../api/platform/config.ts';
import { MINUTE_MS } from '../../api/platform/units.ts';
import { MANIFEST, readBackup, type Backup } from './manifest.ts';
import { newStamp } from './task.ts';

const NAME = /^skywave-[\d-]+T[\d.-]+Z$/;
const DRAFT = '.unfinished';
const ABANDONED_AFTER_MS = 10 * MINUTE_MS;

const remove = (folder: string) => rm(folder, { recursive: true, force: true, maxRetries: 3 });

/** Newest first. */
async function listFolders(shelf: string) {
  const names = (await readdir(shelf)).filter((name) => NAME.test(name));
  return names
    .sort()
    .reverse()
    .map((name) => join(shelf, name));
}

/** Those of one site, which its secret tells from another's. Newest first. */
export async function listBackups(shelf: string, secretSha256: string) {
  const backups: Backup[] = [];
  for (const folder of await listFolders(shelf)) {
    const backup = await readBackup(folder).catch(() => undefined);
    if (backup?.manifest.secret.sha256 === secretSha256) backups.push(backup);
  }
  return backups;
}

/** The path names a backup, or a folder of them, in which case the newest is meant. */
export async function findBackup(path: string): Promise<Backup> {
  if (existsSync(join(path, MANIFEST))) return readBackup(path);
  if (!existsSync(path)) throw new StartError(`There is no folder ${path}.`);
  const [newest] = await listFolders(path).catch((error: unknown) => {
    throw new StartError(`${path} cannot be read as a folder. ${causeOf(error)}`);
  });
  if (newest && existsSync(join(newest, MANIFEST))) return readBackup(newest);
  throw new StartError(`${newest ?? path} is not a whole backup: it has no ${MANIFEST}.`);
}

/** Renamed first, so that half of it never passes for a backup. */
export async function removeBackup({ folder }: Backup) {
  await rename(folder, folder + DRAFT);
  await remove(folder + DRAFT);
}

async function removeAbandoned(shelf: string) {
  for (const name of await readdir(shelf)) {
    if (!name.endsWith(DRAFT) || !NAME.test(name.slice(0, -DRAFT.length))) continue;
    const { mtimeMs } = await stat(join(shelf, name));
    if (mtimeMs < Date.now() - ABANDONED_AFTER_MS) await remove(join(shelf, name));
  }
}

/** A folder that is removed at the end of the `await using` block, unless it was published. */
export async function openDraft(shelf: string) {
  await mkdir(shelf, { recursive: true, mode: 0o700 });
  await removeAbandoned(shelf);
  const final = join(shelf, `skywave-${newStamp()}`);
  const folder = final + DRAFT;
  await mkdir(folder, { mode: 0o700 });
  const touch = () => utimes(folder, new Date(), new Date()).catch(() => undefined);
  const heartbeat = setInterval(() => void touch(), MINUTE_MS).unref();

  return {
    folder,
    async publish() {
      await rename(folder, final);
      // Makes the new name last through a power cut, where the system can.
      await using parent = await open(shelf).catch(() => undefined);
      await parent?.sync().catch(() => undefined);
      return final;
    },
    async [Symbol.asyncDispose]() {
      clearInterval(heartbeat);
      await remove(folder);
    },
  };
}
