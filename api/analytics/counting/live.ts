import type { Database } from '../../platform/database/index.ts';
import { Tally } from './tally.ts';

/** A broadcast's audience since the last batch. */
export interface Aired {
  day: number;
  broadcastId: string;
  listenerSeconds: number;
  peak: number;
}

/** By the day of listening, since one broadcast may run for weeks. */
export async function recordAudiences(db: Database, day: number, batch: Aired[]) {
  const tally = new Tally();
  for (const { broadcastId, listenerSeconds, peak } of batch) {
    const broadcast = await db
      .updateTable('broadcasts')
      .set((eb) => ({ listener_seconds: eb('listener_seconds', '+', listenerSeconds) }))
      .where('id', '=', broadcastId)
      .returning('program_id')
      .executeTakeFirst();
    if (broadcast) tally.live({ ...broadcast, day }, listenerSeconds, peak);
  }
  await tally.save(db);
}
