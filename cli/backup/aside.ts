import { existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { codeOf } from '../../api/platform/cause.ts';
import type { Config } from '../../api/platform/config.ts';
import { folderStorage } from '../../api/platform/storage/folder.ts';
import type { FileArea } from './site.ts';

/** Where a restore or a move keeps what it replaces, laid out as a data folder. */
export const asideFolder = ({ dataDir }: Config, stamp: string) => join(dataDir, 'replaced', stamp);

/** A run that resumes with another backup must not overwrite what the first one set aside. */
export function freeName(folder: string, name: string) {
  let free = name;
  for (let count = 2; existsSync(join(folder, free)); count += 1) free = `${name}.${count}`;
  return free;
}

export async function setFileAside(area: FileArea, key: string, aside: string) {
  const folder = join(aside, area.name);
  const name = freeName(folder, key);
  const path = join(folder, name);
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  try {
    if (area.folder) return await rename(join(area.folder, key), path);
  } catch (error) {
    // The media may be on a disk of its own.
    if (codeOf(error) !== 'EXDEV') throw error;
  }
  await folderStorage(folder).put(name, await area.storage.read(key));
  await area.storage.remove(key);
}
