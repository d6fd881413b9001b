import { networkInterfaces } from 'node:os';
import { parseConfig, StartError, type Settings } from '../api/platform/config.ts';
import { lanAddress } from '../api/platform/network.ts';

/** Listens on every interface, and builds links from the address that a phone would use. */
export function withLanAddress(settings: Settings, interfaces = networkInterfaces()): Settings {
  const address = lanAddress(interfaces);
  if (!address) throw new StartError('--lan found no network. Join one, or start without it.');

  const { port } = parseConfig(settings);
  return { ...settings, HOST: '0.0.0.0', SITE_URL: `http://${address}:${port}` };
}
