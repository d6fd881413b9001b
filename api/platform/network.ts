import { isIPv6 } from 'node:net';
import ipaddr from 'ipaddr.js';

/** One visitor's addresses as one: a device changes the last 64 bits of IPv6 as it likes. */
export function networkOf(address: string): string {
  if (!isIPv6(address) || !ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(':') : parsed.toString();
}
