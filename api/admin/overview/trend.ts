import { z } from '@hono/zod-openapi';
import { dateOf, dayOf } from '../../analytics/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { countMembers } from '../users/count.ts';

export const periodSchema = z.enum(['7d', '30d', '90d', '365d']);

export const trendSchema = z
  .object({
    period: periodSchema,
    data: z.array(
      z.object({
        date: z.iso.date().describe('Days in UTC, up to and with today.'),
        count: z.int().describe('Members who joined that day, and have not left.'),
        total: z.int().describe('Members at its end.'),
      }),
    ),
  })
  .openapi('UserTrend');

export type UserTrend = z.infer<typeof trendSchema>;

export async function userTrend(db: Database, period: UserTrend['period']): Promise<UserTrend> {
  const length = parseInt(period);
  const firstDay = dayOf(Date.now()) + 1 - length;
  const members = countMembers(db);
  const earlier = await members.where('day', '<', firstDay).executeTakeFirstOrThrow();
  const days = await members.select('day').where('day', '>=', firstDay).groupBy('day').execute();
  const joined = new Map(days.map(({ day, total }) => [day, total]));

  let { total } = earlier;
  const data = Array.from({ length }, (_, index) => {
    const count = joined.get(firstDay + index) ?? 0;
    total += count;
    return { date: dateOf(firstDay + index), count, total };
  });
  return { period, data };
}
