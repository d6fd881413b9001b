import {
  requireAnotherAdmin,
  requireOwnPassword,
  requireSamePassword,
  sendNotice,
  type UserRow,
} from '../accounts/index.ts';
import { forgetMember } from '../audit/index.ts';
import { withdrawMember } from '../community/index.ts';
import { sweepMedia } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { quote } from '../platform/quote.ts';
import { removeProgram } from '../programs/index.ts';
import { changeContent } from '../site/index.ts';
import { ownedPrograms } from './deletion-plan.ts';

/**
 * Call it inside `changeContent`, whoever asks. Foreign keys take or disown the remaining rows,
 * and the hub ends a broadcast once it finds its host gone.
 */
export async function deleteAccount(trx: Database, user: UserRow) {
  await requireAnotherAdmin(trx, user);
  const { programs, shared_programs } = await ownedPrograms(trx, user.id);
  if (shared_programs.length > 0) {
    const titles = new Intl.ListFormat('en').format(
      shared_programs.map(({ title }) => quote(title)),
    );
    throw new Problem(409, `Hand over ${titles} first: other people are on the team.`);
  }

  await withdrawMember(trx, user.id);
  await forgetMember(trx, user.id);
  for (const { id } of programs) await removeProgram(trx, id);
  await trx.updateTable('uploads').set({ expires_at: 0 }).where('user_id', '=', user.id).execute();
  await trx.deleteFrom('users').where('id', '=', user.id).execute();
  await enqueue(trx, sweepMedia, null);
}

export async function deleteOwnAccount(platform: Platform, viewer: Viewer, password: string) {
  const checked = await requireOwnPassword(platform, viewer, password);
  await changeContent(platform.db, async (trx) => {
    const user = await requireSamePassword(trx, checked);
    await deleteAccount(trx, user);
    await enqueue(trx, sendNotice, { to: user.email, notice: 'deleted' });
  });
}
