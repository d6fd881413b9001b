import { z } from '@hono/zod-openapi';
import type { Database } from '../platform/database/index.ts';
import { clearable, line } from '../platform/http/fields.ts';
import { programStatusSchema } from '../programs/index.ts';
import { changeContent } from '../site/index.ts';

export const statusChangeSchema = z.object({
  status: programStatusSchema,
  reason: clearable(line(500)).optional().describe("Shown to the program's team."),
});

export const setProgramStatus = (
  db: Database,
  id: string,
  { status, reason }: z.output<typeof statusChangeSchema>,
) =>
  changeContent(db, async (trx) => {
    await trx
      .updateTable('programs')
      .set({ status, status_reason: reason ?? null, updated_at: Date.now() })
      .where('id', '=', id)
      .execute();
  });
