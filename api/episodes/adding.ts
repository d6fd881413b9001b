import { randomUUID } from 'node:crypto';
import type { Insertable } from 'kysely';
import { announceEpisode } from '../notifications/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import { newId } from '../platform/ids.ts';
import { startProcessing } from '../processing/index.ts';
import { touchProgram } from '../programs/index.ts';

type Columns = Omit<Insertable<Tables['episodes']>, 'id' | 'guid' | 'created_at' | 'updated_at'>;

/**
 * How an upload and a recording alike become an episode. `attach` gives the new row its audio and
 * whatever else it came with. Call it inside `changeContent`. Gives the episode's id.
 */
export async function addEpisode(
  trx: Database,
  columns: Columns & { audio_id: string },
  attach: (id: string) => Promise<void>,
) {
  const id = newId();
  const now = Date.now();
  await trx
    .insertInto('episodes')
    .values({ ...columns, id, guid: randomUUID(), created_at: now, updated_at: now })
    .execute();
  await attach(id);
  await startProcessing(trx, columns.program_id, columns.audio_id);
  await announceEpisode(trx, id);
  await touchProgram(trx, columns.program_id);
  return id;
}
