import { networkOf } from '../../platform/network.ts';
import { isListener, MAX_AGENT_LENGTH } from './agents.ts';

/** Held in memory until the next batch is written, and never stored. */
export interface Visitor {
  network: string;
  agent: string;
}

/** Undefined for one that is not counted. */
export function visitorOf(address: string, userAgent = ''): Visitor | undefined {
  const agent = userAgent.slice(0, MAX_AGENT_LENGTH);
  return isListener(agent) ? { network: networkOf(address), agent } : undefined;
}
