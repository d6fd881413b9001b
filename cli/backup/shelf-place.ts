import { existsSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { StartError, type Config } from '../../api/platform/config.ts';
import { MANIFEST, SECRET } from './manifest.ts';
import type { Task } from './task.ts';

const SITE_FOLDERS = ['media', 'recordings', 'scratch', 'outbox', 'builds'];

const isWithin = (folder: string, path: string) => (path + sep).startsWith(folder + sep);

function enclosingBackup(path: string): string | undefined {
  if ([MANIFEST, SECRET].every((name) => existsSync(join(path, name)))) return path;
  return dirname(path) === path ? undefined : enclosingBackup(dirname(path));
}

/** Refuses a place from which the site or `--keep` would remove a backup. */
export function checkShelfPlace({ dataDir }: Config, shelf: string, task: Task) {
  if (existsSync(shelf) && !statSync(shelf).isDirectory()) {
    throw new StartError(`${shelf} is a file. Name a folder to keep backups in.`);
  }
  if (SITE_FOLDERS.some((name) => isWithin(join(dataDir, name), shelf))) {
    throw new StartError(
      `${shelf} is among the files that the site manages. Choose a folder outside ${dataDir}.`,
    );
  }
  const backup = enclosingBackup(shelf);
  if (backup) {
    throw new StartError(
      `${backup} is a backup, and cannot hold another. Name the folder above it.`,
    );
  }
  // Some hosts give a site one volume and no more.
  if (isWithin(dataDir, shelf)) {
    task.say('This backup is inside DATA_DIR, and would be lost with it. Copy it elsewhere.');
  }
}
