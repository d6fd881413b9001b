import { StartError, type Config } from '../../api/platform/config.ts';
import { Problem } from '../../api/platform/http/problem.ts';
import { createLog } from '../../api/platform/log.ts';
import { describeBytes } from '../../api/platform/units.ts';
import { showProgress } from '../progress.ts';
import type { Backup } from './manifest.ts';
import { reasonOf, type Task } from './task.ts';

/** Runs the work with its progress shown. */
export async function inTerminal(config: Config, work: (task: Task) => Promise<void>) {
  const task = { log: createLog(config), say: console.log, count: showProgress };
  await work(task).catch((error: unknown) => {
    throw error instanceof Problem ? new StartError(reasonOf(error)) : error;
  });
}

export function describeBackup({ manifest: { tables, files, version, created_at } }: Backup) {
  const rows = tables.reduce((sum, table) => sum + table.rows, 0);
  return (
    `It holds ${rows.toLocaleString('en')} rows and ${files.count.toLocaleString('en')} files ` +
    `(${describeBytes(files.total_bytes)}), as Skywave ${version} had them at ${created_at}.`
  );
}
