import { route } from '../../platform/http/route.ts';
import { periodQuery, summarySchema } from '../schemas.ts';
import { requirePrograms } from './scope.ts';
import { summarize } from './summary.ts';

export const reportRoutes = [
  route({
    method: 'get',
    path: '/analytics/summary',
    summary: "Headline numbers of the caller's programs, by day",
    access: 'member',
    query: periodQuery,
    response: summarySchema,
    async handle({ platform: { db }, viewer, query }) {
      const { programs } = await requirePrograms(db, viewer);
      return summarize(db, programs, query.period);
    },
  }),
];
