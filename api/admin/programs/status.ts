import { z } from '@hono/zod-openapi';
import { recordAction } from '../../audit/index.ts';
import { notifyOfDecision } from '../../notifications/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { notFound } from '../../platform/http/problem.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { programStatusSchema } from '../../programs/index.ts';
import { changeContent } from '../../site/index.ts';
import { reasonField } from '../reason.ts';

export const statusChangeSchema = z.object({
  status: programStatusSchema,
  reason: reasonField.describe("Shown to the program's team."),
});

const KINDS = {
  active: 'program.activate',
  pending: 'program.hold',
  suspended: 'program.suspend',
} as const;

export const setProgramStatus = (
  db: Database,
  admin: Viewer,
  id: string,
  { status, reason = null }: z.output<typeof statusChangeSchema>,
) =>
  changeContent(db, async (trx) => {
    const before = await trx
      .selectFrom('programs')
      .select(['title', 'status', 'status_reason'])
      .where('id', '=', id)
      .where('deleted_at', 'is', null)
      .executeTakeFirst();
    if (!before) throw notFound('program');
    if (before.status === status && (reason === null || reason === before.status_reason)) return;

    await trx
      .updateTable('programs')
      .set({ status, status_reason: reason, updated_at: Date.now() })
      .where('id', '=', id)
      .execute();
    await notifyOfDecision(trx, admin.id, { program_id: id, status, reason });
    const target = { id, title: before.title };
    await recordAction(trx, admin, { kind: KINDS[status], target, detail: reason });
  });
