import type { Database } from '../platform/database/index.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { sendPushes } from './sending.ts';
import { withLogins } from './subscriptions.ts';

/** Call it in the transaction that tells these members of a live show or an episode. */
export async function queuePushes(trx: Database, noticeId: string, userIds: string[]) {
  const devices = await withLogins(trx)
    .select(['id', 'service'])
    .where('user_id', 'in', userIds)
    .execute();
  if (devices.length === 0) return;
  const shared = { notice_id: noticeId, due_at: Date.now() };
  await trx
    .insertInto('push_deliveries')
    .values(
      devices.map(({ id, service }) => ({
        ...shared,
        id: noticeId + id,
        subscription_id: id,
        service,
      })),
    )
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await enqueue(trx, sendPushes, null);
}
