import { z } from '@hono/zod-openapi';
import { pageOf, pageQuery } from '../../platform/http/pagination.ts';
import { route } from '../../platform/http/route.ts';
import { listPrograms, managedProgramSchema } from '../programs/list.ts';
import { listUsers, managedUserSchema } from '../users/list.ts';
import { countGenres, countTotals, genreShareSchema, totalsSchema } from './totals.ts';
import { periodSchema, trendSchema, userTrend } from './trend.ts';

const NEWEST = { sort: 'created_at', order: 'desc' } as const;

export const overviewRoutes = [
  route({
    method: 'get',
    path: '/analytics/dashboard/stats',
    summary: "The site's totals, and what waits for an admin",
    access: 'admin',
    response: totalsSchema,
    handle: ({ platform }) => countTotals(platform.db),
  }),
  route({
    method: 'get',
    path: '/analytics/dashboard/recent-users',
    summary: 'The newest members',
    access: 'admin',
    query: pageQuery,
    response: pageOf(managedUserSchema),
    handle: ({ platform, query }) => listUsers(platform.db, { ...query, ...NEWEST }),
  }),
  route({
    method: 'get',
    path: '/analytics/dashboard/recent-programs',
    summary: 'The newest programs, of any status',
    access: 'admin',
    query: pageQuery,
    response: pageOf(managedProgramSchema),
    handle: ({ platform, viewer, query }) =>
      listPrograms(platform, viewer, { ...query, ...NEWEST }),
  }),
  route({
    method: 'get',
    path: '/analytics/dashboard/user-trend',
    summary: 'New members for each day of a period',
    access: 'admin',
    query: z.object({ period: periodSchema.default('30d') }),
    response: trendSchema,
    handle: ({ platform, query }) => userTrend(platform.db, query.period),
  }),
  route({
    method: 'get',
    path: '/analytics/dashboard/genre-distribution',
    summary: 'Public programs by genre, the commonest first',
    access: 'admin',
    response: z.object({ data: z.array(genreShareSchema) }),
    handle: async ({ platform }) => ({ data: await countGenres(platform.db) }),
  }),
];
