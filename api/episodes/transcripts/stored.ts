// Reads a stored file once, and keeps the result: a file's content never changes under its id.
import { buffer } from 'node:stream/consumers';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { episodeFileKey } from '../../media/index.ts';
import type { Storage } from '../../platform/storage/index.ts';
import { MB } from '../../platform/units.ts';
import { askWorker } from '../../platform/worker-thread.ts';
import type { Reading } from './paragraphs.ts';
import type { Label } from './read.ts';

/** Up to here, reading costs less than starting a thread. */
export const INLINE_BYTES = 64_000;
const CUE_OVERHEAD_BYTES = 400;
const WORKER = { name: 'read-worker', moduleUrl: import.meta.url };

/** One at a time, so that a crawler cannot fill the memory with files and threads. */
export const inTurn = pLimit(1);

async function read(storage: Storage, key: string, label: Label): Promise<Reading> {
  const load = async () => buffer(await storage.read(key));
  if ((await storage.stat(key)).sizeBytes > INLINE_BYTES) {
    return inTurn(async () => askWorker<Reading>(WORKER, { bytes: await load(), label }));
  }
  const { readTranscript } = await import('./read.ts');
  return readTranscript(await load(), label);
}

const readings = new LRUCache<string, Reading, { storage: Storage; label: Label }>({
  maxSize: 16 * MB,
  sizeCalculation: ({ cues }) =>
    cues.reduce((sum, { text }) => sum + 2 * text.length + CUE_OVERHEAD_BYTES, CUE_OVERHEAD_BYTES),
  // A reading that is pushed out while under way still answers those who wait for it.
  ignoreFetchAbort: true,
  fetchMethod: (key, _, { context }) => read(context.storage, key, context.label),
});

export const readStored = (storage: Storage, fileId: string, label: Label) =>
  readings.forceFetch(episodeFileKey(fileId), { context: { storage, label } });
