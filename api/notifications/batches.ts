import { giveWay } from '../platform/give-way.ts';

/** Small, because a batch holds the write lock and, on SQLite, the event loop. */
export const BATCH = 500;

/** Repeats the step while it says that there is more, and lets requests and other writers between. */
export async function inBatches(signal: AbortSignal, step: () => Promise<boolean>) {
  while (await step()) {
    await giveWay();
    signal.throwIfAborted();
  }
}
