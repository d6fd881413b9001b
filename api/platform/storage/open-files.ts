import { closeSync, open } from 'node:fs';
import { promisify } from 'node:util';
import { SECOND_MS } from '../units.ts';

/** Short, so that a slow reader cannot keep a replaced or deleted file in use by others. */
const SHARED_MS = SECOND_MS;

// A FileHandle costs more to make and collect than a piece costs to read.
const openFile = promisify(open);

/** Readers of a file who come together, as for a new episode, share one descriptor. */
export function shareOpenFiles() {
  const latest = new Map<string, { opening: Promise<number>; openedAt: number; readers: number }>();

  return async (path: string) => {
    const now = performance.now();
    const known = latest.get(path);
    const shared =
      known && now - known.openedAt < SHARED_MS
        ? known
        : { opening: openFile(path, 'r'), openedAt: now, readers: 0 };
    latest.set(path, shared);
    shared.readers += 1;

    function leave(descriptor?: number) {
      if ((shared.readers -= 1) > 0) return;
      if (latest.get(path) === shared) latest.delete(path);
      // With nothing to write this never waits, and a trip to the thread pool costs ten times more.
      if (descriptor !== undefined) closeSync(descriptor);
    }
    try {
      const descriptor = await shared.opening;
      return { descriptor, [Symbol.dispose]: () => leave(descriptor) };
    } catch (error) {
      leave();
      throw error;
    }
  };
}
