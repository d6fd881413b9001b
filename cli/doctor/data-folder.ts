import { access, constants, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Config } from '../../api/platform/config.ts';
import { DATA_FOLDER_REMEDY } from '../../api/platform/data-folder.ts';
import { freeBytesAt, nearestExisting } from '../../api/platform/disk.ts';
import { describeBytes, GB } from '../../api/platform/units.ts';
import { fault, ok, warning, type Findings } from './finding.ts';

/** One upload of the largest size. */
const COMFORTABLE_BYTES = 2 * GB;

const isWritable = (path: string) =>
  access(path, constants.R_OK | constants.W_OK).then(
    () => true,
    () => false,
  );

async function* checkRights(dataDir: string): Findings {
  const owner = (await stat(dataDir)).uid;
  // A volume that is a whole file system has this folder, which is root's.
  const names = (await readdir(dataDir)).filter((name) => name !== 'lost+found');
  const locked = [];
  for (const name of names) if (!(await isWritable(join(dataDir, name)))) locked.push(name);

  if (locked.length > 0) {
    yield fault(`In ${dataDir}, this user cannot write ${locked.join(', ')}.`, DATA_FOLDER_REMEDY);
  } else if (process.getuid?.() === 0 && owner !== 0) {
    yield warning(
      `${dataDir} belongs to user ${owner}, whose rights root cannot check.`,
      'Run every skywave command as that user, or it may leave files that the site cannot write.',
    );
  } else yield ok(`${dataDir} can be written.`);
}

async function checkRoom(folder: string, reserveBytes: number) {
  const freeBytes = await freeBytesAt(folder);
  const spareBytes = freeBytes - reserveBytes;
  const free = `Its disk has ${describeBytes(freeBytes)} free`;
  const remedy = 'Make room, or lower DISK_RESERVE_MB.';
  if (spareBytes <= 0) {
    return fault(`${free}, and uploads stop at ${describeBytes(reserveBytes)}.`, remedy);
  }
  if (spareBytes < COMFORTABLE_BYTES) return warning(`${free}, so uploads may soon stop.`, remedy);
  return ok(`${free}.`);
}

export async function* checkDataFolder({ dataDir, diskReserveBytes }: Config): Findings {
  const folder = nearestExisting(dataDir);
  if (!(await stat(folder)).isDirectory()) {
    yield fault(`${folder} is a file.`, 'Set DATA_DIR to a folder.');
    return;
  }
  if (!(await isWritable(folder)))
    yield fault(`This user cannot write ${folder}.`, DATA_FOLDER_REMEDY);
  else if (folder === dataDir) yield* checkRights(dataDir);
  else yield ok(`${dataDir} will be made at the first start.`);
  yield await checkRoom(folder, diskReserveBytes);
}
