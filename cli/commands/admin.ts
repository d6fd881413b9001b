import { Command } from '@commander-js/extra-typings';
import { parseConfig, readSettings } from '../../api/platform/config.ts';

const PASSWORD_HELP = 'type the password now, or pipe it in, and get no link';

const EXAMPLES = `
Both work while the site runs. They print a link at which to choose a password.

Examples:
  skywave admin create me@example.org --name "Mara Lindqvist" --handle mara
  skywave admin recover me@example.org
  skywave admin recover me@example.org --ask-password < password.txt`;

const create = new Command('create')
  .description('make a new account that is an admin')
  .argument('<email>', 'the address to sign in with')
  .option('--name <name>', 'the name that others see', 'Admin')
  .option('--handle <handle>', 'the public handle (default: "admin")')
  .option('--ask-password', PASSWORD_HELP)
  .action(async (email, options) => {
    const config = parseConfig(readSettings());
    const { runCreate } = await import('../admin/index.ts');
    await runCreate(config, { email, ...options });
  });

const recover = new Command('recover')
  .description('make an account a working admin, and end its password and logins')
  .argument('<email>', "the account's address")
  .option('--ask-password', PASSWORD_HELP)
  .action(async (email, options) => {
    const config = parseConfig(readSettings());
    const { runRecover } = await import('../admin/index.ts');
    await runRecover(config, { email, ...options });
  });

export const adminCommand = new Command('admin')
  .description('create an admin, or recover one who cannot sign in')
  .addHelpText('afterAll', EXAMPLES)
  .addCommand(create)
  .addCommand(recover);
