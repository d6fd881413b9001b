import type { Database } from '../platform/database/index.ts';
import { enqueue, type JobName } from '../platform/jobs/job.ts';
import { loadSite } from '../site/index.ts';

/** Notifications run it, since they depend on programs and not the other way round. */
export const approvalRequest: JobName<{ programId: string }> = {
  kind: 'notifications.request-approval',
};

/** Call it in the transaction that adds a member's program, so that it is never public before. */
export async function holdForApproval(trx: Database, programId: string, creatorId: string) {
  if (!(await loadSite(trx)).programs_need_approval) return;
  const creator = trx.selectFrom('users').select('role').where('id', '=', creatorId);
  if ((await creator.executeTakeFirst())?.role === 'admin') return;
  await trx
    .updateTable('programs')
    .set({ status: 'pending' })
    .where('id', '=', programId)
    .execute();
  await enqueue(trx, approvalRequest, { programId });
}
