import { join } from 'node:path';
import { parseConfig, type Settings } from '../../api/platform/config.ts';
import { createBackup } from '../../cli/backup/create.ts';
import { moveSite } from '../../cli/backup/move.ts';
import { restoreBackup } from '../../cli/backup/restore.ts';
import { findBackup } from '../../cli/backup/shelf.ts';
import { captureLog, scratchFolder } from './api.ts';

/** `onStep` hears the label of each step as it begins, and may throw to interrupt it. */
export function quietTask(onStep: (label: string) => void = () => undefined) {
  const said: string[] = [];
  return {
    said,
    log: captureLog().log,
    say: (line: string) => void said.push(line),
    count(label: string) {
      onStep(label);
      return { advance: () => undefined, [Symbol.dispose]: () => undefined };
    },
  };
}

export const interruptedAt = (step: string) =>
  quietTask((label) => {
    if (label === step) throw new Error('Interrupted');
  });

/** The settings of a site whose data folder does not exist yet. */
export const emptyPlace = async (settings: Settings = {}): Promise<Settings> => ({
  DATA_DIR: join(await scratchFolder(), 'data'),
  DISK_RESERVE_MB: '0',
  ...settings,
});

export const backUp = async (
  settings: Settings,
  { shelf = '', task = quietTask(), ...options } = {},
) => createBackup(parseConfig(settings), shelf || (await scratchFolder()), options, task);

export const restore = async (
  { folder }: { folder: string },
  settings: Settings,
  { force = false, task = quietTask() } = {},
) => restoreBackup(parseConfig(settings), await findBackup(folder), force, task);

export const move = (
  from: Settings,
  changes: Settings,
  { force = false, task = quietTask() } = {},
) => moveSite(parseConfig(from), parseConfig({ ...from, ...changes }), force, task);
