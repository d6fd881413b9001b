import { route, type Feature } from '../platform/http/route.ts';
import { tableOf } from '../platform/http/table.ts';
import { recurringJob } from '../platform/jobs/job.ts';
import { DAY_MS } from '../platform/units.ts';
import { entrySchema, listEntries, logQuery } from './log.ts';
import { sendRemoval } from './removal-mail.ts';

const KEPT_MS = 730 * DAY_MS;

const sweep = recurringJob('audit.sweep', DAY_MS, async ({ db }) => {
  await db
    .deleteFrom('admin_actions')
    .where('created_at', '<', Date.now() - KEPT_MS)
    .execute();
});

const routes = [
  route({
    method: 'get',
    path: '/admin/audit',
    summary: 'What admins have done in the last two years',
    access: 'admin',
    query: logQuery,
    response: tableOf(entrySchema),
    handle: ({ platform, query }) => listEntries(platform.db, query),
  }),
];

export const audit: Feature = { name: 'Audit log', routes, jobs: [sweep, sendRemoval] };

export type { ActionKind } from './kinds.ts';
export type { AuditEntry } from './log.ts';
export { forgetMember, recordAction } from './record.ts';
