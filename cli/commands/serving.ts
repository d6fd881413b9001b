import { Command } from '@commander-js/extra-typings';
import { parseConfig, readSettings } from '../../api/platform/config.ts';
import { withLanAddress } from '../lan.ts';
import { relayConfig } from '../relay-config.ts';

const LAN_HELP = 'let phones on this network in, and print the address for them';

const SERVE_EXAMPLES = `
Roles:
  web     renders pages; needs api beside it, or API_URL
  api     answers /api, media and feeds
  worker  runs jobs: mail, audio processing and outside feeds
  live    takes broadcasts; needs api beside it

Examples:
  PORT=8080 skywave
  skywave --lan
  skywave serve --role api,worker,live`;

const settingsFor = ({ lan }: { lan?: true }) =>
  lan ? withLanAddress(readSettings()) : readSettings();

export const serveCommand = new Command('serve')
  .description('run the site (the default)')
  .option('--lan', LAN_HELP)
  .option('--role <roles>', 'run only some of web, api, worker and live, joined by commas')
  .addHelpText('after', SERVE_EXAMPLES)
  .action(async (options) => {
    const config = parseConfig(settingsFor(options));
    const { chooseRoles, serve } = await import('../serve.ts');
    await serve(config, { roles: chooseRoles(options.role, config) });
  });

export const demoCommand = new Command('demo')
  .description('run a sample station, from a data folder of its own')
  .option('--lan', LAN_HELP)
  .action(async (options) => {
    const { serveDemo } = await import('../demo/index.ts');
    await serveDemo(settingsFor(options));
  });

export const relayConfigCommand = new Command('relay-config')
  .description("print a configuration with which Icecast relays this site's streams")
  .action(() => console.log(relayConfig(parseConfig(readSettings()))));
