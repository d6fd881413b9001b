import { z } from '@hono/zod-openapi';
import { recordAction } from '../../audit/index.ts';
import { deleteComment } from '../../community/index.ts';
import { deleteEpisode } from '../../episodes/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { flag } from '../../platform/http/fields.ts';
import { invalid, notFound, Problem } from '../../platform/http/problem.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { deletePost } from '../../posts/index.ts';
import { setProgramStatus } from '../programs/status.ts';
import { reasonField } from '../reason.ts';
import { updateUser } from '../users/changes.ts';
import { findTargets } from './targets.ts';

export const decisionSchema = z.object({
  remove: flag.default(false).describe('Deletes a comment, post or episode; suspends a program.'),
  suspend_author: flag.default(false),
  reason: reasonField.describe('Told to the author.'),
});

type Decision = z.output<typeof decisionSchema>;
const REMOVE = {
  comment: deleteComment,
  post: deletePost,
  episode: deleteEpisode,
  program: (db: Database, admin: Viewer, id: string, reason: Decision['reason']) =>
    setProgramStatus(db, admin, id, { status: 'suspended', reason }),
};

async function requireReport(db: Database, id: string) {
  const report = await db.selectFrom('reports').selectAll().where('id', '=', id).executeTakeFirst();
  if (!report) throw notFound('report');
  return report;
}

const close = (
  db: Database,
  admin: Viewer,
  which: { id: string } | { target_id: string },
  outcome: string,
) =>
  db.transaction().execute(async (trx) => {
    const [closed] = await trx
      .updateTable('reports')
      .set({ closed_at: Date.now() })
      .where((eb) => eb.and(which))
      .where('closed_at', 'is', null)
      .returning(['target_id', 'target_type', 'reason'])
      .execute();
    if (!closed) return;
    const title = `Reported ${closed.target_type} (${closed.reason})`;
    const target = { id: closed.target_id, title };
    await recordAction(trx, admin, { kind: 'report.close', target, detail: outcome });
  });

export async function dismissReport(db: Database, admin: Viewer, id: string) {
  await requireReport(db, id);
  await close(db, admin, { id }, 'Dismissed');
}

/** The reports close last, so that after any failure they are still there to try again. */
export async function upholdReport(db: Database, admin: Viewer, id: string, decision: Decision) {
  const { remove, suspend_author, reason } = decision;
  const report = await requireReport(db, id);
  const { target_type, target_id } = report;
  if (report.closed_at !== null) throw new Problem(409, 'This report has already been closed.');
  if (!remove && !suspend_author)
    throw invalid('remove', 'Choose what to do, or dismiss the report.');
  if (remove && target_type === 'user')
    throw invalid('remove', 'A member can only be suspended here.');

  const target = (await findTargets(db, [report])).get(target_id);
  const authorId = target?.author_id;
  if (suspend_author && !authorId) throw new Problem(409, 'It has no author here to suspend.');
  // The suspension can be refused, for the last admin, so it comes before anything is lost.
  if (suspend_author && authorId)
    await updateUser(db, admin, authorId, { suspended: true, reason });
  let outcome = 'Upheld';
  if (remove && target && target_type !== 'user') {
    await REMOVE[target_type](db, admin, target_id, reason);
    outcome += target_type === 'program' ? ' and suspended' : ' and removed';
  }
  await close(db, admin, { target_id }, reason ? `${outcome}: ${reason}` : outcome);
}
