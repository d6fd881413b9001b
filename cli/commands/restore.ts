import { resolve } from 'node:path';
import { Command } from '@commander-js/extra-typings';
import { parseConfig, readSettings } from '../../api/platform/config.ts';

const BACKUP_HELP = 'a backup, or a folder of them for its newest';

export const restoreCommand = new Command('restore')
  .description('verify a backup, and make it the data of this site, which must be stopped')
  .argument('<backup>', BACKUP_HELP)
  .option('--force', 'replace data that is there, and set it aside')
  .action(async (path, { force = false }) => {
    const config = parseConfig(readSettings());
    const { restoreBackup } = await import('../backup/restore.ts');
    const { findBackup } = await import('../backup/shelf.ts');
    const { describeBackup, describePlaces, inTerminal } = await import('../backup/terminal.ts');
    await inTerminal(config, async (task) => {
      const backup = await findBackup(resolve(path));
      await restoreBackup(config, backup, force, task);
      task.say(`Restored ${backup.folder}\nto ${describePlaces(config)}.`);
      task.say(`${describeBackup(backup)}\nThe site can be started.`);
    });
  });

export const verifyCommand = new Command('verify')
  .description('check every file of a backup against its checksum, and change nothing')
  .argument('<backup>', BACKUP_HELP)
  .action(async (path) => {
    const { findBackup } = await import('../backup/shelf.ts');
    const { describeBackup, inTerminal } = await import('../backup/terminal.ts');
    const { verifyBackup } = await import('../backup/verify.ts');
    await inTerminal(parseConfig({}), async (task) => {
      const backup = await findBackup(resolve(path));
      await verifyBackup(backup, task);
      task.say(`${backup.folder} is whole.\n${describeBackup(backup)}`);
    });
  });
