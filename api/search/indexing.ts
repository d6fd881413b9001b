import type { Database } from '../platform/database/index.ts';
import { giveWay } from '../platform/give-way.ts';
import type { Job } from '../platform/jobs/job.ts';
import { SECOND_MS } from '../platform/units.ts';
import { idsOf, loadDocuments, type Document, type Item } from './documents.ts';
import { engineOf } from './engines.ts';
import { assignPlaces } from './places.ts';
import { tokensOf } from './tokens.ts';

const BATCH_SIZE = 50;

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

async function mergePieces(db: Database, signal: AbortSignal) {
  const { merge } = engineOf(db);
  while (merge && !signal.aborted && (await db.transaction().execute(merge))) await giveWay();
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
    while (!signal.aborted && (await oldestChanges(db, 1)).length > 0) {
      await indexBatch(db);
      await giveWay();
      await mergePieces(db, signal);
    }
  },
};
