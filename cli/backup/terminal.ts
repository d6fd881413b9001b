import { join } from 'node:path';
import type { Config } from '../../api/platform/config.ts';
import { sqlitePath } from '../../api/platform/database/index.ts';
import { createLog } from '../../api/platform/log.ts';
import { describeBytes } from '../../api/platform/units.ts';
import { showProgress } from '../progress.ts';
import type { Backup } from './manifest.ts';
import type { Task } from './task.ts';

/** Runs the work with its progress shown. */
export const inTerminal = (config: Config, work: (task: Task) => Promise<void>) =>
  work({ log: createLog(config), say: console.log, count: showProgress });

/** Shows whether the settings led to the site that was meant. */
export function describePlaces(config: Config) {
  const { databaseUrl, s3, dataDir } = config;
  const database = databaseUrl ? 'PostgreSQL at DATABASE_URL' : sqlitePath(config);
  return `${database} and ${s3 ? `the bucket ${s3.bucket}` : join(dataDir, 'media')}`;
}

export function describeBackup({ manifest: { tables, files, version, created_at } }: Backup) {
  const rows = tables.reduce((sum, table) => sum + table.rows, 0);
  return (
    `It holds ${rows.toLocaleString('en')} rows and ${files.count.toLocaleString('en')} files ` +
    `(${describeBytes(files.total_bytes)}), as Skywave ${version} had them at ${created_at}.`
  );
}
