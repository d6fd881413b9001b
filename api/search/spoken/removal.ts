import type { Database } from '../../platform/database/index.ts';
import { giveWay } from '../../platform/give-way.ts';
import { PER_TRANSCRIPT } from './places.ts';

const BATCH_SIZE = 200;

const removeSomePassages = (db: Database, place: number) =>
  db.transaction().execute(async (trx) => {
    const passages = await trx
      .selectFrom('spoken_passages')
      .select('place')
      .where((eb) => eb.between('place', place, place + PER_TRANSCRIPT - 1))
      .limit(BATCH_SIZE)
      .execute();
    if (passages.length === 0) return false;
    const places = passages.map((passage) => passage.place);
    await trx.deleteFrom('spoken_index').where('rowid', 'in', places.map(BigInt)).execute();
    await trx.deleteFrom('spoken_passages').where('place', 'in', places).execute();
    return true;
  });

/** Clears away transcripts that have lost their file. Searches pass over them from the start. */
export async function removeStale(db: Database) {
  const transcripts = db.selectFrom('spoken_transcripts');
  const stale = await transcripts.selectAll().where('file_id', 'is', null).execute();
  for (const { place, episode_id } of stale) {
    while (await removeSomePassages(db, place)) await giveWay();
    const successor = transcripts
      .select('place')
      .where('episode_id', '=', episode_id)
      .where('file_id', 'is not', null);
    // A feed may have dropped only the best of several files.
    await db
      .updateTable('episode_files')
      .set({ is_indexed: 0 })
      .where('episode_id', '=', episode_id)
      .where((eb) => eb.not(eb.exists(successor)))
      .execute();
    await db.deleteFrom('spoken_transcripts').where('place', '=', place).execute();
  }
}
