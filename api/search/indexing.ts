import type { Database } from '../platform/database/index.ts';
import { giveWay } from '../platform/give-way.ts';
import type { Job } from '../platform/jobs/job.ts';
import { SECOND_MS } from '../platform/units.ts';
import { idsOf, loadDocuments, type Document, type Item } from './documents.ts';
import { engineOf } from './engines.ts';
import { assignPlaces } from './places.ts';
import { tokensOf } from './tokens.ts';

const BATCH_SIZE = 50;
/** Enough to keep up with a batch, and few enough that a long merge keeps no new item waiting. */
const MERGE_STEPS = 8;

const oldestChanges = (db: Database, limit: number) =>
  db.selectFrom('search_changes').selectAll().orderBy('id').limit(limit).execute();

async function removeEntries(trx: Database, items: Item[]) {
  for (const type of new Set(items.map((item) => item.type))) {
    const removed = await trx
      .deleteFrom('search_entries')
      .where('type', '=', type)
      .where('item_id', 'in', idsOf(items, type))
      .returning('place')
      .execute();
    if (removed.length === 0) continue;
    // FTS5 looks a row up only by an integer, and the driver binds a number as a float.
    const rowids = removed.map(({ place }) => BigInt(place));
    await trx.deleteFrom('search_index').where('rowid', 'in', rowids).execute();
  }
}

async function addEntries(trx: Database, documents: Document[]) {
  if (documents.length === 0) return;
  const engine = engineOf(trx);
  const placed = await assignPlaces(trx, documents);
  const entries = placed.map(({ place, document }) => ({
    place,
    type: document.type,
    item_id: document.id,
  }));
  const rows = placed.map(({ place, document }) => ({
    rowid: BigInt(place),
    tokens: engine.store(tokensOf(document)),
  }));
  await trx.insertInto('search_entries').values(entries).execute();
  await trx.insertInto('search_index').values(rows).execute();
}

const indexBatch = (db: Database) =>
  db.transaction().execute(async (trx) => {
    await engineOf(trx).lock?.execute(trx);
    const changes = await oldestChanges(trx, BATCH_SIZE);
    if (changes.length === 0) return;
    await removeEntries(trx, changes);
    await addEntries(trx, await loadDocuments(trx, changes));
    // By id, since a change with a lower one may commit later.
    const done = changes.map(({ id }) => id);
    await trx.deleteFrom('search_changes').where('id', 'in', done).execute();
  });

/** Gives whether there is more to merge. */
async function mergeSome(db: Database) {
  const { merge } = engineOf(db);
  for (let step = 0; step < MERGE_STEPS; step += 1) {
    if (!merge || !(await db.transaction().execute(merge))) return false;
    await giveWay();
  }
  return true;
}

/** Lets a search find what was just written. A longer queue, as after an import, is the job's. */
export async function indexFewChanges(db: Database) {
  const { length } = await oldestChanges(db, BATCH_SIZE + 1);
  if (length > 0 && length <= BATCH_SIZE) await indexBatch(db);
}

export const indexChanges: Job<null> = {
  kind: 'search.index',
  everyMs: 5 * SECOND_MS,
  async run({ db }, _, signal) {
    for (let isBusy = true; isBusy && !signal.aborted;) {
      const hasChanges = (await oldestChanges(db, 1)).length > 0;
      if (hasChanges) await indexBatch(db).then(giveWay);
      isBusy = (await mergeSome(db)) || hasChanges;
    }
  },
};
