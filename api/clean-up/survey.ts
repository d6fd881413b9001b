// Compares storage with the database, a few hundred keys at a time.
import type { Platform } from '../platform/index.ts';
import {
  countKeys,
  findKeys,
  listKeys,
  ownerKeyOf,
  type Inventory,
  type Shelf,
} from '../platform/inventory.ts';
import type { Storage, StoredKey } from '../platform/storage/index.ts';

const BATCH = 500;
const LISTED_MISSING = 20;

/** One of our ids, with any suffix. Whatever else lies in these folders is someone else's. */
const OUR_KEY = /^[a-z]+\/\d[0-9a-z]{19,}$/;

/** The sizes of a picture come together, and count as one file. */
async function* batchesOn(storage: Storage, { folder }: Shelf) {
  let batch = new Map<string, StoredKey>();
  for await (const file of storage.list(folder)) {
    const key = ownerKeyOf(file.key);
    if (!OUR_KEY.test(key)) continue;
    const { sizeBytes = 0, modifiedAt = 0 } = batch.get(key) ?? {};
    if (batch.size === BATCH && !batch.has(key)) {
      yield [...batch.values()];
      batch = new Map();
    }
    batch.set(key, {
      key,
      sizeBytes: sizeBytes + file.sizeBytes,
      modifiedAt: Math.max(modifiedAt, file.modifiedAt),
    });
  }
  if (batch.size > 0) yield [...batch.values()];
}

/** An orphan is neither in use nor in the trash. */
export async function* surveyStorage({ db, storage }: Platform, inventory: Inventory) {
  for (const shelf of inventory) {
    for await (const files of batchesOn(storage, shelf)) {
      const keys = files.map(({ key }) => key);
      // In this order, so that a file which goes to the trash meanwhile is seen by one of them.
      const used = await findKeys(db, [shelf], 'used', keys);
      const entries = await db.selectFrom('trash').select('key').where('key', 'in', keys).execute();
      const trashed = new Set(entries.map(({ key }) => key));
      yield {
        shelf,
        usedCount: used.size,
        neededCount: (await findKeys(db, [shelf], 'needed', keys)).size,
        orphans: files.filter(({ key }) => !used.has(key) && !trashed.has(key)),
      };
    }
  }
}

async function isStored(storage: Storage, key: string) {
  for await (const file of storage.list(key)) if (ownerKeyOf(file.key) === key) return true;
  return false;
}

/** Asks for each file only if the survey saw fewer or more than are needed. */
export async function findMissing(
  { db, storage }: Platform,
  inventory: Inventory,
  seenCount: number,
  signal?: AbortSignal,
) {
  const missing = { count: 0, keys: [] as string[] };
  if ((await countKeys(db, inventory, 'needed')) === seenCount) return missing;
  for await (const key of listKeys(db, inventory, 'needed')) {
    signal?.throwIfAborted();
    if (await isStored(storage, key)) continue;
    // It may have been deleted since its page was read.
    if ((await findKeys(db, inventory, 'needed', [key])).size === 0) continue;
    missing.count += 1;
    if (missing.keys.length < LISTED_MISSING) missing.keys.push(key);
  }
  return missing;
}
