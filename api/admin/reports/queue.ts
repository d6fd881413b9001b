import { z } from '@hono/zod-openapi';
import { accountSchema, presentAccount, usersById } from '../../accounts/index.ts';
import { reportSchema } from '../../community/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { mapPage, paginate, type PageQuery } from '../../platform/http/pagination.ts';
import { lookUp } from '../../platform/lookup.ts';
import { isoTime } from '../../platform/units.ts';
import { findTargets, type Target } from './targets.ts';

export const queuedReportSchema = reportSchema
  .extend({
    author: accountSchema.nullable().describe("Who wrote it, or a program's owner."),
    target_state: z.enum(['present', 'suspended', 'deleted']),
    report_count: z.int().describe('The open reports of the same thing, with this one.'),
  })
  .openapi('QueuedReport');

export type QueuedReport = z.infer<typeof queuedReportSchema>;

function stateOf(target: Target | undefined) {
  if (!target) return 'deleted';
  return target.status === 'suspended' ? 'suspended' : 'present';
}

export async function listOpenReports(db: Database, query: PageQuery) {
  const open = db
    .selectFrom('reports')
    .selectAll()
    .select((eb) =>
      eb
        .selectFrom('reports as other')
        .select(eb.fn.countAll<number>().as('count'))
        .whereRef('other.target_id', '=', 'reports.target_id')
        .where('other.closed_at', 'is', null)
        .as('report_count'),
    )
    .where('closed_at', 'is', null);
  const page = await paginate(open, 'reports.created_at', query, (row) => row);
  const reporters = await usersById(
    db,
    page.data.map(({ reporter_id }) => reporter_id),
  );
  const targets = await findTargets(db, page.data);
  const authors = await lookUp(
    [...targets.values()].map(({ author_id }) => author_id),
    async (ids) =>
      (await db.selectFrom('users').selectAll().where('id', 'in', ids).execute()).map(
        presentAccount,
      ),
  );

  return mapPage(page, (row): QueuedReport => ({
    id: row.id,
    target_type: row.target_type,
    target_id: row.target_id,
    target_path: row.target_path,
    target_state: stateOf(targets.get(row.target_id)),
    author: authors.get(targets.get(row.target_id)?.author_id ?? '') ?? null,
    excerpt: row.excerpt,
    reason: row.reason,
    note: row.note,
    reporter: reporters.get(row.reporter_id ?? '') ?? null,
    report_count: row.report_count ?? 1,
    created_at: isoTime(row.created_at),
  }));
}
