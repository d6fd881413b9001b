import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import ipaddr from 'ipaddr.js';

/** Interfaces of containers, virtual machines and VPNs, which a phone cannot reach. */
const VIRTUAL = /^(docker|br-|veth|virbr|vmnet|vbox|vEthernet|tun|utun|tap|wg|tailscale)/;

/** This machine's address for others on its network. A virtual one is the last choice. */
export const lanAddress = (interfaces = networkInterfaces()) =>
  Object.entries(interfaces)
    .toSorted(([one], [other]) => Number(VIRTUAL.test(one)) - Number(VIRTUAL.test(other)))
    .flatMap(([, addresses]) => addresses ?? [])
    .find(({ family, internal }) => family === 'IPv4' && !internal)?.address;

export const hostAndPort = (host: string, port: number) =>
  `${isIPv6(host) ? `[${host}]` : host}:${port}`;

/** One visitor's addresses as one: a device changes the last 64 bits of IPv6 as it likes. */
export function networkOf(address: string): string {
  if (!isIPv6(address) || !ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(':') : parsed.toString();
}
