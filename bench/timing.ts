import { setTimeout as sleep } from 'node:timers/promises';
import type { Server } from '../tests/support/server.ts';

export async function timed<Result>(work: () => Promise<Result>) {
  const start = performance.now();
  return { result: await work(), ms: performance.now() - start };
}

export async function longestHealthWaitMs({ origin }: Server, until: AbortSignal) {
  let longest = 0;
  while (!until.aborted) {
    const { ms } = await timed(async () => (await fetch(`${origin}/api/health`)).text());
    longest = Math.max(longest, ms);
    await sleep(20);
  }
  return longest;
}

export const percentile = (values: number[], share: number) =>
  values.toSorted((one, other) => one - other)[Math.floor(values.length * share)] ?? NaN;

export const median = (values: number[]) => percentile(values, 0.5);
