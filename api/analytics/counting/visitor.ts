import ipaddr from 'ipaddr.js';
import { isListener, MAX_AGENT_LENGTH } from './agents.ts';

/** Held in memory until the next batch is written, and never stored. */
export interface Visitor {
  network: string;
  agent: string;
}

/** A device changes the last 64 bits of its IPv6 address as it likes. */
export function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(':') : parsed.toString();
}

/** Undefined for one that is not counted. */
export function visitorOf(address: string, userAgent = ''): Visitor | undefined {
  const agent = userAgent.slice(0, MAX_AGENT_LENGTH);
  return isListener(agent) ? { network: networkOf(address), agent } : undefined;
}
