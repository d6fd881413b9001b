import { pageOf, pageQuery } from '../../platform/http/pagination.ts';
import { route } from '../../platform/http/route.ts';
import { decisionSchema, dismissReport, upholdReport } from './decisions.ts';
import { listOpenReports, queuedReportSchema } from './queue.ts';

export const reportRoutes = [
  route({
    method: 'get',
    path: '/admin/reports',
    summary: 'Open reports',
    access: 'admin',
    query: pageQuery,
    response: pageOf(queuedReportSchema),
    handle: ({ platform, query }) => listOpenReports(platform.db, query),
  }),
  route({
    method: 'post',
    path: '/admin/reports/{id}/close',
    summary: 'Dismiss a report',
    access: 'admin',
    handle: ({ platform, viewer, params }) => dismissReport(platform.db, viewer, params.id),
  }),
  route({
    method: 'post',
    path: '/admin/reports/{id}/uphold',
    summary: 'Remove what was reported or suspend its author, and close every report of it',
    access: 'admin',
    body: decisionSchema,
    handle: ({ platform, viewer, params, body }) =>
      upholdReport(platform.db, viewer, params.id, body),
  }),
];
