import { networkInterfaces } from 'node:os';
import { parseConfig, StartError, type Settings } from '../api/platform/config.ts';

/** Interfaces of containers, virtual machines and VPNs, which a phone cannot reach. */
const VIRTUAL = /^(docker|br-|veth|virbr|vmnet|vbox|vEthernet|tun|utun|tap|wg|tailscale)/;

/** Listens on every interface, and builds links from the address that a phone would use. */
export function withLanAddress(settings: Settings, interfaces = networkInterfaces()): Settings {
  const [best] = Object.entries(interfaces)
    .toSorted(([one], [other]) => Number(VIRTUAL.test(one)) - Number(VIRTUAL.test(other)))
    .flatMap(([, addresses]) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal);
  if (!best) throw new StartError('--lan found no network. Join one, or start without it.');

  const { port } = parseConfig(settings);
  return { ...settings, HOST: '0.0.0.0', SITE_URL: `http://${best.address}:${port}` };
}
