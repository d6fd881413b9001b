import { Command } from '@commander-js/extra-typings';
import { VERSION } from '../api/platform/version.ts';
import { adminCommand } from './commands/admin.ts';
import { backupCommand } from './commands/backup.ts';
import { changeKeyCommand } from './commands/change-key.ts';
import { doctorCommand } from './commands/doctor.ts';
import { migrateCommand } from './commands/migrate.ts';
import { moveCommand } from './commands/move.ts';
import { restoreCommand, verifyCommand } from './commands/restore.ts';
import { demoCommand, relayConfigCommand, serveCommand } from './commands/serving.ts';
import { trashCommand } from './commands/trash.ts';
import { runProgram } from './run-program.ts';

const EXAMPLES = `
Examples:
  skywave                               serve at http://localhost:4321
  skywave doctor                        find out what to fix
  skywave admin recover me@example.org  get back into a site
  skywave help serve                    see a command's options

Settings come from the environment, or from a .env file in the current folder.
The exit code is 0 for success, 1 for a failure and 2 for a mistyped command.`;

// Each command imports what it needs when it runs, so that help is instant and a server stays small.
const skywave = new Command('skywave')
  .description('A self-hosted home for live radio, podcasts and their listeners.')
  .version(VERSION, '-v, --version', 'print the version')
  .addHelpText('after', EXAMPLES)
  .addCommand(serveCommand)
  .addCommand(doctorCommand)
  .addCommand(migrateCommand)
  .addCommand(adminCommand)
  .addCommand(backupCommand)
  .addCommand(verifyCommand)
  .addCommand(restoreCommand)
  .addCommand(moveCommand)
  .addCommand(trashCommand)
  .addCommand(demoCommand)
  .addCommand(changeKeyCommand)
  .addCommand(relayConfigCommand);

skywave
  .command('version')
  .description('print the version')
  .action(() => console.log(VERSION));

await runProgram(skywave, process.argv.slice(2));
