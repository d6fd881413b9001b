import { Command } from '@commander-js/extra-typings';
import { parseConfig, readSettings } from '../../api/platform/config.ts';

export const changeKeyCommand = new Command('change-key')
  .description("make the present SECRET_KEY or secret.key the site's key; stop the site first")
  .action(async () => {
    const config = parseConfig(readSettings());
    const { changeKey } = await import('../change-key.ts');
    console.log(await changeKey(config));
  });
