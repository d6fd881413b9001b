import { createReadStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import pMap from 'p-map';
import { describeBytes } from '../../api/platform/units.ts';
import { checksumOf, isSame, type Checksum } from './checksum.ts';
import { damaged, FILE_LIST, readFileList, SECRET, tablePath, type Backup } from './manifest.ts';
import { FILES_AT_ONCE, type Task } from './task.ts';

const FAULTS_SHOWN = 10;

/** Reads every byte of the backup, and refuses it if any differs from what was written. */
export async function verifyBackup(backup: Backup, task: Task) {
  const { secret, files, tables } = backup.manifest;
  const root = await realpath(backup.folder);
  const totalBytes = [secret, files, ...tables].reduce((sum, { bytes }) => sum + bytes, 0);
  using progress = task.count('Verifying', totalBytes + files.total_bytes, describeBytes);
  const faults: string[] = [];
  let faultCount = 0;

  async function findFault(path: string, expected: Checksum) {
    try {
      const isPlain = (await realpath(path)) === path && (await stat(path)).isFile();
      if (!isPlain) return 'is not a plain file';
      const found = await checksumOf(createReadStream(path), progress);
      return isSame(found, expected) ? undefined : 'does not match its checksum';
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      return code === 'ENOENT' ? 'is missing' : `cannot be read (${code ?? String(error)})`;
    }
  }

  async function check(name: string, expected: Checksum) {
    const fault = await findFault(join(root, name), expected);
    if (fault && (faultCount += 1) <= FAULTS_SHOWN) faults.push(`${name} ${fault}.`);
    return !fault;
  }

  await check(SECRET, secret);
  for (const table of tables) await check(tablePath(table.name), table);
  if (await check(FILE_LIST, files)) {
    await pMap(readFileList(backup), (file) => check(`${file.area}/${file.key}`, file), {
      concurrency: FILES_AT_ONCE,
    });
  }
  if (faultCount > FAULTS_SHOWN)
    faults.push(`${faultCount - FAULTS_SHOWN} more files are at fault.`);
  if (faultCount > 0) throw damaged(backup.folder, faults.join('\n'));
}
