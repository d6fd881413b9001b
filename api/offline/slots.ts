import { Problem } from '../platform/http/problem.ts';
import type { Platform } from '../platform/index.ts';

const MAX_AT_ONCE = 32;
const MAX_FOR_ONE_ADDRESS = 4;

/** They stand for this process's own connections, so no other process needs to know of them. */
const slotsOf = new WeakMap<Platform, Set<{ address: string }>>();

/** Admits one more transfer, and gives the function that ends it. */
export function takeSlot(platform: Platform, address: string) {
  const slots = slotsOf.get(platform) ?? new Set();
  slotsOf.set(platform, slots);
  const headers = { 'retry-after': '30' };
  if ([...slots].filter((slot) => slot.address === address).length >= MAX_FOR_ONE_ADDRESS) {
    const detail = `Your network has ${MAX_FOR_ONE_ADDRESS} downloads running. Try again when one is done.`;
    throw new Problem(429, detail, { headers });
  }
  if (slots.size >= MAX_AT_ONCE) {
    const detail = `The site is passing on ${MAX_AT_ONCE} downloads already. Try again in a minute.`;
    throw new Problem(503, detail, { headers });
  }
  const slot = { address };
  slots.add(slot);
  return () => void slots.delete(slot);
}
