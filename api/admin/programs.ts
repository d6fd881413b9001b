import { z } from '@hono/zod-openapi';
import { notifyOfDecision } from '../notifications/index.ts';
import type { Database } from '../platform/database/index.ts';
import { clearable, line } from '../platform/http/fields.ts';
import type { Viewer } from '../platform/http/route.ts';
import { programStatusSchema } from '../programs/index.ts';
import { changeContent } from '../site/index.ts';

export const statusChangeSchema = z.object({
  status: programStatusSchema,
  reason: clearable(line(500)).optional().describe("Shown to the program's team."),
});

export const setProgramStatus = (
  db: Database,
  viewer: Viewer,
  id: string,
  { status, reason = null }: z.output<typeof statusChangeSchema>,
) =>
  changeContent(db, async (trx) => {
    const before = await trx
      .selectFrom('programs')
      .select('status')
      .where('id', '=', id)
      .executeTakeFirst();
    await trx
      .updateTable('programs')
      .set({ status, status_reason: reason, updated_at: Date.now() })
      .where('id', '=', id)
      .execute();
    if (before && before.status !== status) {
      await notifyOfDecision(trx, viewer.id, { program_id: id, status, reason });
    }
  });
