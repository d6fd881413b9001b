// Each stretch of the upload is an object named by its range, so the bucket's list is all the state
// there is. A request that has lost the lock can only add an overlap, and never overwrites.
import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { Platform } from '../../platform/index.ts';
import type { Storage } from '../../platform/storage/index.ts';
import { partsOf } from '../../platform/storage/parts.ts';
import { MB } from '../../platform/units.ts';
import type { Pieces } from './index.ts';

const PIECES_KEY = 'pieces';
const STRETCH_KEY = /^pieces\/(\d[0-9a-z]{19,})\/\d+-\d+$/;

/** What one request holds in memory. */
const STRETCH_BYTES = 4 * MB;
/** A smaller stretch is joined with the next, or tiny pieces would make a list without end. */
const SMALL_BYTES = MB;

interface Stretch {
  key: string;
  from: number;
  to: number;
}

/** The stretches that lead on from the first byte with no gap. */
async function chainIn(storage: Storage, folder: string) {
  const stored = await Array.fromAsync(storage.list(folder), ({ key, sizeBytes }) => {
    const from = Number.parseInt(key.slice(folder.length + 1));
    return { key, from, to: from + sizeBytes };
  });
  const chain: Stretch[] = [];
  for (const stretch of stored.sort((a, b) => a.from - b.from || b.to - a.to)) {
    const reached = chain.at(-1)?.to ?? 0;
    if (stretch.from <= reached && stretch.to > reached) chain.push(stretch);
  }
  return chain;
}

async function* bytesOf(storage: Storage, chain: Stretch[]) {
  let reached = 0;
  for (const { key, from, to } of chain) {
    yield* await storage.read(key, { start: reached - from, end: to - from - 1 });
    reached = to;
  }
}

export function piecesInBucket({ storage, scratch }: Platform, uploadId: string): Pieces {
  const folder = `${PIECES_KEY}/${uploadId}`;
  return {
    arrivedBytes: async () => (await chainIn(storage, folder)).at(-1)?.to ?? 0,

    async append(content, offset) {
      const last = (await chainIn(storage, folder)).at(-1);
      const small = last?.to === offset && last.to - last.from < SMALL_BYTES ? last : undefined;
      let breakOff: Error | undefined;
      async function* untilItBreaks() {
        if (small) yield await buffer(await storage.read(small.key));
        try {
          yield* content;
        } catch (error) {
          breakOff = error as Error;
        }
      }

      let position = small?.from ?? offset;
      for await (const { body, sizeBytes } of partsOf(untilItBreaks(), STRETCH_BYTES)) {
        const key = `${folder}/${position}-${position + sizeBytes}`;
        position += sizeBytes;
        if (position > offset) await storage.put(key, Readable.from(body));
      }
      if (small && position > offset) await storage.remove(small.key);
      if (breakOff) throw breakOff;
      return position;
    },

    async asFile(use) {
      const chain = await chainIn(storage, folder);
      await scratch.requireRoom(chain.at(-1)?.to ?? 0);
      await using file = scratch.file();
      await pipeline(bytesOf(storage, chain), createWriteStream(file.path));
      return await use(file.path);
    },

    remove: () => storage.remove(folder),
  };
}

/**
 * Removes the pieces that a killed process left of an upload that is finished or gone. They pass no
 * trash, so a key of any other form is left as someone else's.
 */
export async function sweepPieces({ db, storage }: Platform) {
  const keys = await Array.fromAsync(storage.list(PIECES_KEY), ({ key }) => key);
  // Asked after the list, since an upload has its row before its first piece.
  const arriving = await db.selectFrom('uploads').select('id').where('audio', 'is', null).execute();
  const arrivingIds = new Set(arriving.map(({ id }) => id));
  for (const key of keys) {
    const id = STRETCH_KEY.exec(key)?.[1];
    if (id && !arrivingIds.has(id)) await storage.remove(key);
  }
}
