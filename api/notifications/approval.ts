import type { Job } from '../platform/jobs/job.ts';
import { approvalRequest } from '../programs/index.ts';
import { deliverToAdmins, recordNotice } from './notices.ts';

/** Tells the admins that a new program waits. Its subject, the program, marks it as a request. */
export const requestApproval: Job<{ programId: string }> = {
  kind: approvalRequest.kind,

  run: ({ db }, { programId }) =>
    db.transaction().execute(async (trx) => {
      const waiting = await trx
        .selectFrom('programs')
        .select(['id as program_id', 'id as subject', 'status'])
        .where((eb) => eb.and({ id: programId, status: 'pending' }))
        .executeTakeFirst();
      const notice = waiting && (await recordNotice(trx, { ...waiting, kind: 'decision' }));
      if (notice) await deliverToAdmins(trx, notice);
    }),
};
