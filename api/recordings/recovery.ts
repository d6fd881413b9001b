import { recurringJob } from '../platform/jobs/job.ts';
import { SECOND_MS } from '../platform/units.ts';
import { HEARTBEAT_MS } from './part.ts';
import { handOver } from './processing.ts';

const ABANDONED_AFTER_MS = 5 * HEARTBEAT_MS;

/** Takes over the recordings of a process that died. */
export const recoverRecordings = recurringJob(
  'recordings.recover',
  10 * SECOND_MS,
  async ({ db }) => {
    const abandoned = await db
      .selectFrom('recordings')
      .select('id')
      .where('state', '=', 'recording')
      .where('seen_at', '<', Date.now() - ABANDONED_AFTER_MS)
      .execute();
    for (const { id } of abandoned) await handOver(db, id, 'crash');
  },
);
