import { z } from '@hono/zod-openapi';
import { sql } from 'kysely';
import { dateOf, dayOf } from '../../analytics/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { DAY_MS } from '../../platform/units.ts';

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
  const start = firstDay * DAY_MS;
  const counted = db.selectFrom('users').select(db.fn.countAll<number>().as('count'));
  const earlier = await counted.where('created_at', '<', start).executeTakeFirstOrThrow();
  const days = await counted
    .select(sql<number>`created_at / ${sql.lit(DAY_MS)}`.as('day'))
    .where('created_at', '>=', start)
    .groupBy('day')
    .execute();
  const joined = new Map(days.map(({ day, count }) => [day, count]));

  let total = earlier.count;
  const data = Array.from({ length }, (_, index) => {
    const count = joined.get(firstDay + index) ?? 0;
    total += count;
    return { date: dateOf(firstDay + index), count, total };
  });
  return { period, data };
}
