import { z } from '@hono/zod-openapi';
import { sql } from 'kysely';
import type { Database } from '../../platform/database/index.ts';
import { DAY_MS, isoTime } from '../../platform/units.ts';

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
  const start = (Math.floor(Date.now() / DAY_MS) + 1 - length) * DAY_MS;
  const counted = db.selectFrom('users').select(db.fn.countAll<number>().as('count'));
  const earlier = await counted.where('created_at', '<', start).executeTakeFirstOrThrow();
  const days = await counted
    .select(sql<number>`created_at - created_at % ${sql.lit(DAY_MS)}`.as('day_start'))
    .where('created_at', '>=', start)
    .groupBy('day_start')
    .execute();
  const joined = new Map(days.map(({ day_start, count }) => [day_start, count]));

  let total = earlier.count;
  const data = Array.from({ length }, (_, index) => {
    const dayStart = start + index * DAY_MS;
    const count = joined.get(dayStart) ?? 0;
    total += count;
    return { date: isoTime(dayStart).slice(0, 10), count, total };
  });
  return { period, data };
}
