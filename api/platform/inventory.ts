// Which stored files the database refers to, as the features that store them declare it.
import { setImmediate } from 'node:timers/promises';
import type { AliasableExpression } from 'kysely';
import type { Database } from './database/index.ts';

type IdQuery = (db: Database) => AliasableExpression<{ id: string | null }>;

/** A folder in storage. Its keys are `folder/id`: one file, or the sizes of one picture. */
export interface Shelf {
  folder: string;
  /** What an operator would call one of its files. */
  kind: string;
  /** The ids that must not be deleted, with those whose files are still on their way. */
  used: IdQuery;
  /** Those of them that are a loss if storage lacks them. */
  needed: IdQuery;
}

export type Inventory = Shelf[];

type Claim = 'used' | 'needed';

const BATCH = 500;

/** `covers/1/96.webp` belongs to `covers/1`. */
export const ownerKeyOf = (key: string) => key.split('/', 2).join('/');

const idsOn = (db: Database, shelf: Shelf, claim: Claim) =>
  db.selectFrom(shelf[claim](db).as('files')).where('id', 'is not', null);

/** Those of the keys that the database refers to. */
export async function findKeys(db: Database, inventory: Inventory, claim: Claim, keys: string[]) {
  const found = new Set<string>();
  for (const shelf of inventory) {
    const prefix = `${shelf.folder}/`;
    const ids = keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    if (ids.length === 0) continue;
    const rows = await idsOn(db, shelf, claim).select('id').where('id', 'in', ids).execute();
    for (const { id } of rows) found.add(prefix + String(id));
  }
  return found;
}

/** Every key that the database refers to, read a page at a time. */
export async function* listKeys(db: Database, inventory: Inventory, claim: Claim) {
  for (const shelf of inventory) {
    const page = idsOn(db, shelf, claim).select('id').orderBy('id').limit(BATCH);
    let last = '';
    for (let isFull = true; isFull;) {
      // SQLite answers without a turn of the event loop.
      await setImmediate();
      const rows = await page.where('id', '>', last).execute();
      isFull = rows.length === BATCH;
      for (const { id } of rows) {
        if (id === last) continue;
        last = String(id);
        yield `${shelf.folder}/${last}`;
      }
    }
  }
}

/** By pages too, since one count of a million rows would hold up every request on SQLite. */
export async function countKeys(
  db: Database,
  inventory: Inventory,
  claim: Claim,
  atMost = Infinity,
) {
  const keys = listKeys(db, inventory, claim);
  let count = 0;
  while (count < atMost && !(await keys.next()).done) count += 1;
  return count;
}
