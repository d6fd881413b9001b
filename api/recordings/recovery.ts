import { recurringJob } from '../platform/jobs/job.ts';
import { DAY_MS, SECOND_MS } from '../platform/units.ts';
import { isShipped, listFolders } from './folder.ts';
import { HEARTBEAT_MS } from './part.ts';
import { handOver } from './processing.ts';

const ABANDONED_AFTER_MS = 5 * HEARTBEAT_MS;
/** A machine that has not sent its recording by then is not coming back. */
const LOST_AFTER_MS = 30 * DAY_MS;

/** Takes over the recordings of a process that died. */
export const recoverRecordings = recurringJob(
  'recordings.recover',
  10 * SECOND_MS,
  async ({ db, config }) => {
    const abandoned = await db
      .selectFrom('recordings')
      .select('id')
      .where('state', '=', 'recording')
      .where('seen_at', '<', Date.now() - ABANDONED_AFTER_MS)
      .execute();
    for (const { id } of abandoned) await handOver(db, id, 'crash');

    if (!isShipped(config)) return;
    // After a restore or a move to a bucket, an old one may be here and about to be sent.
    const here = await listFolders(config);
    await db
      .deleteFrom('recordings')
      .$if(here.length > 0, (query) => query.where('id', 'not in', here))
      .where('is_in_storage', '=', 0)
      .where('seen_at', '<', Date.now() - LOST_AFTER_MS)
      .execute();
  },
);
