import { Command } from '@commander-js/extra-typings';
import { StartError } from '../api/platform/config.ts';
import { demoCommand, relayConfigCommand, serveCommand } from './commands/serving.ts';

// Each command imports what it needs when it runs, so that help is instant and a server stays small.
const skywave = new Command('skywave')
  .description('A self-hosted home for live radio, podcasts and their listeners.')
  .addHelpText('after', '\nSettings come from the environment or a .env file.')
  .addCommand(serveCommand, { isDefault: true })
  .addCommand(demoCommand)
  .addCommand(relayConfigCommand);

await skywave.parseAsync().catch((error: unknown) => {
  console.error(error instanceof StartError ? error.message : error);
  process.exit(1);
});
