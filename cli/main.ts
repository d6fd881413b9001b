import { parseArgs } from 'node:util';
import { parseConfig, readSettings, StartError } from '../api/platform/config.ts';
import { withLanAddress } from './lan.ts';
import { relayConfig } from './relay-config.ts';
import { chooseRoles, serve } from './serve.ts';

const USAGE = `Usage: skywave [serve | demo | relay-config] [options]

  serve          Run the site. This is the default.
  demo           Run a sample station, from a data folder of its own.
  relay-config   Print a configuration with which Icecast relays this site's streams.

  --lan          Let phones on this network in, and print the address for them.
  --role ROLES   Run only some of: web, api, worker, live. Join several with commas.
  --help         Show this text.

Settings come from the environment or a .env file: see docs/configuration.md.`;

function readArguments() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        lan: { type: 'boolean' },
        role: { type: 'string' },
        help: { type: 'boolean', short: 'h' },
      },
    });
  } catch (error) {
    throw new StartError(`${(error as Error).message.split('. ')[0] ?? ''}.\n\n${USAGE}`);
  }
}

async function main() {
  const { values, positionals } = readArguments();
  const command = positionals.join(' ') || 'serve';
  if (values.help) return console.log(USAGE);

  const settings = values.lan ? withLanAddress(readSettings()) : readSettings();
  if (command === 'demo') {
    const { serveDemo } = await import('./demo/index.ts');
    return serveDemo(settings);
  }
  if (command === 'relay-config') return console.log(relayConfig(parseConfig(settings)));
  if (command !== 'serve') throw new StartError(`There is no command "${command}".\n\n${USAGE}`);

  const config = parseConfig(settings);
  await serve(config, { roles: chooseRoles(values.role, config) });
}

await main().catch((error: unknown) => {
  console.error(error instanceof StartError ? error.message : error);
  process.exit(1);
});
