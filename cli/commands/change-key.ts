import { join } from 'node:path';
import { Command } from '@commander-js/extra-typings';
import { parseConfig, readSettings } from '../../api/platform/config.ts';

const EFFECTS =
  'Codes that were mailed no longer work, and devices get push messages again after their next visit.';

export const changeKeyCommand = new Command('change-key')
  .description('give a stopped site a new secret key, or replace a lost one')
  .addHelpText('after', '\nThe key is SECRET_KEY, or else DATA_DIR/secret.key, made if missing.')
  .action(async () => {
    const config = parseConfig(readSettings());
    const { openDataFolder } = await import('../../api/platform/data-folder.ts');
    const { openMigrated } = await import('../../api/platform/database/open.ts');
    const { adoptKey } = await import('../../api/platform/key-check.ts');
    const { requireStopped } = await import('../backup/site.ts');
    const { commandLog, requireDatabase } = await import('../with-platform.ts');
    const log = commandLog('warn');
    requireDatabase(config);
    await requireStopped(config, log);
    await openDataFolder(config);
    const db = await openMigrated(config, log);
    const hasChanged = await adoptKey(db, config).finally(() => db.destroy());
    const source = config.secretKey ? 'SECRET_KEY' : join(config.dataDir, 'secret.key');
    console.log(
      hasChanged
        ? `The site's key is now the one in ${source}. Every process needs it.\n${EFFECTS}`
        : `The site's key is already the one in ${source}.`,
    );
  });
