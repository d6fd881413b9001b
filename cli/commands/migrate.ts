import { Command } from '@commander-js/extra-typings';
import { parseConfig, readSettings } from '../../api/platform/config.ts';

export const migrateCommand = new Command('migrate')
  .description('bring the database up to this release')
  .addHelpText('after', '\nEvery start does this too. Run it first to upgrade several processes.')
  .action(async () => {
    const config = parseConfig(readSettings());
    const { commandLog, withPlatform } = await import('../with-platform.ts');
    await withPlatform(config, commandLog('info'), () => Promise.resolve());
    const { describeDatabase } = await import('../../api/platform/database/open.ts');
    console.log(`${describeDatabase(config)} is up to date.`);
  });
