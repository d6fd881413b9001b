import { createWriteStream } from 'node:fs';
import { posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Platform } from '../platform/index.ts';
import { stretchOf, storageKey, type Stretch } from './folder.ts';

/** The stretches of a recording that was shipped. The path of each is its key. */
export async function listShipped({ storage }: Platform, id: string): Promise<Stretch[]> {
  const files = await Array.fromAsync(storage.list(storageKey(id)));
  return files
    .toSorted((one, other) => one.key.localeCompare(other.key))
    .flatMap(({ key, sizeBytes }) => stretchOf(posix.basename(key), key, sizeBytes) ?? []);
}

/** Copies them to scratch files, which last as long as `copies`. */
export async function collect(
  { storage, scratch }: Platform,
  shipped: Stretch[],
  copies: AsyncDisposableStack,
  signal: AbortSignal,
) {
  const stretches: Stretch[] = [];
  for (const stretch of shipped) {
    const { path } = copies.use(scratch.file());
    await pipeline(await storage.read(stretch.path), createWriteStream(path), { signal });
    stretches.push({ ...stretch, path });
  }
  return stretches;
}
