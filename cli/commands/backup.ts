import { resolve } from 'node:path';
import { Command, InvalidArgumentError } from '@commander-js/extra-typings';
import { parseConfig, readSettings, StartError } from '../../api/platform/config.ts';
import { describeBytes } from '../../api/platform/units.ts';
import { stopSignal } from '../shutdown.ts';

function parseCount(text: string) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It takes a whole number from 1.');
  return Number(text);
}

export const backupCommand = new Command('backup')
  .description('back up the database, media and secret key, while the site runs or not')
  .argument('<folder>', 'where backups are kept; each gets a folder in it, named for its time')
  .option('--keep <count>', 'afterwards, remove all but this many of the newest', parseCount)
  .option('--full', 'copy every file, and share none with the previous backup')
  .action(async (folder, options) => {
    const config = parseConfig(readSettings());
    const { createBackup } = await import('../backup/create.ts');
    const { describeBackup, describePlaces, inTerminal } = await import('../backup/terminal.ts');
    // Stopping in order removes the draft and ends the pause of clean-up.
    const signal = stopSignal();

    await inTerminal(config, async (task) => {
      const backup = await createBackup(config, resolve(folder), options, { ...task, signal });
      const sharedBytes = backup.manifest.files.total_bytes - backup.copiedBytes;
      task.say(`Backed up to ${backup.folder}\nfrom ${describePlaces(config)}.`);
      task.say(describeBackup(backup));
      if (sharedBytes > 0) task.say(`It shares ${describeBytes(sharedBytes)} with the one before.`);
    }).catch((error: unknown) => {
      throw signal.aborted ? new StartError('The backup was stopped, and was not kept.') : error;
    });
  });
