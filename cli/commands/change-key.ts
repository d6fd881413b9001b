import { Command } from '@commander-js/extra-typings';
import { parseConfig, readSettings } from '../../api/platform/config.ts';

const CHANGED = `The site's key is changed. Give the new one to every process, and start them.
Codes that were mailed no longer work, and devices get push messages again after their next visit.`;

export const changeKeyCommand = new Command('change-key')
  .description("make the present SECRET_KEY or secret.key the site's key; stop the site first")
  .action(async () => {
    const config = parseConfig(readSettings());
    const { openDataFolder } = await import('../../api/platform/data-folder.ts');
    const { openMigrated } = await import('../../api/platform/database/open.ts');
    const { adoptKey } = await import('../../api/platform/key-check.ts');
    const { createLog } = await import('../../api/platform/log.ts');
    const { requireStopped } = await import('../backup/site.ts');
    const log = createLog(config);
    await openDataFolder(config);
    await requireStopped(config, log);
    const db = await openMigrated(config, log);
    const hasChanged = await adoptKey(db, config).finally(() => db.destroy());
    console.log(hasChanged ? CHANGED : "This is the site's key already.");
  });
