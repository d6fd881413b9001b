// Which stored files the database refers to, as the features that store them declare it.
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

export async function countKeys(db: Database, inventory: Inventory, claim: Claim) {
  let total = 0;
  for (const shelf of inventory) {
    const { count } = await idsOn(db, shelf, claim)
      .select((eb) => eb.fn.count<number>('id').distinct().as('count'))
      .executeTakeFirstOrThrow();
    total += count;
  }
  return total;
}

/** Every key that the database refers to, read a page at a time. */
export async function* listKeys(db: Database, inventory: Inventory, claim: Claim) {
  for (const shelf of inventory) {
    const page = idsOn(db, shelf, claim).select('id').orderBy('id').limit(BATCH);
    let last = '';
    for (let isFull = true; isFull;) {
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
