import { sql } from 'kysely';
import type { Database } from '../../platform/database/index.ts';
import { DAY_MS } from '../../platform/units.ts';
import { dateOf, daysIn } from '../days.ts';
import type { AnalyticsSummary, Period } from '../schemas.ts';
import { firstDayOf, frameOf, headlineOf, highest, readFrom, sum, toHours } from './periods.ts';
import type { Programs } from './scope.ts';

export async function summarize(
  db: Database,
  programs: Programs,
  period: Period,
): Promise<AnalyticsSummary> {
  const days = await db
    .selectFrom('program_days')
    .select(({ fn }) => [
      'day',
      fn.sum<number>('downloads').as('downloads'),
      fn.sum<number>('listeners').as('listeners'),
      fn.sum<number>('live_seconds').as('live_seconds'),
      fn.max('live_peak').as('live_peak'),
    ])
    .where('program_id', 'in', programs)
    .groupBy('day')
    .execute();
  const follows = await db
    .selectFrom('follows')
    .select(({ fn }) => [
      sql<number>`created_at / ${sql.lit(DAY_MS)}`.as('day'),
      fn.countAll<number>().as('followers'),
    ])
    .where('program_id', 'in', programs)
    .where('created_at', '>=', readFrom(period) * DAY_MS)
    .groupBy('day')
    .execute();

  const frame = frameOf(period, firstDayOf([...days, ...follows]));
  return {
    period,
    dates: daysIn(frame).map(dateOf),
    downloads: sum(days.map(({ downloads }) => downloads)),
    headlines: {
      downloads: headlineOf(frame, days, 'downloads'),
      listeners: headlineOf(frame, days, 'listeners'),
      new_followers: headlineOf(frame, follows, 'followers'),
      live_hours: headlineOf(frame, days, 'live_seconds', (seconds) => toHours(sum(seconds))),
      live_peak: headlineOf(frame, days, 'live_peak', highest),
    },
  };
}
