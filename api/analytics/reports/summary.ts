import type { Database } from '../../platform/database/index.ts';
import { dateOf, daysIn } from '../days.ts';
import type { AnalyticsSummary, Period } from '../schemas.ts';
import { sumOfDownloads } from '../totals.ts';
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
    .where('day', '>=', readFrom(period))
    .groupBy('day')
    .execute();
  const follows = await db
    .selectFrom('follow_days')
    .select(({ fn }) => ['day', fn.sum<number>('total').as('followers')])
    .where('program_id', 'in', programs)
    .where('day', '>=', readFrom(period))
    .where('total', '>', 0)
    .groupBy('day')
    .execute();
  const { downloads } = await sumOfDownloads(db)
    .where('program_id', 'in', programs)
    .executeTakeFirstOrThrow();

  const frame = frameOf(period, firstDayOf([...days, ...follows]));
  return {
    period,
    dates: daysIn(frame).map(dateOf),
    downloads,
    headlines: {
      downloads: headlineOf(frame, days, 'downloads'),
      listeners: headlineOf(frame, days, 'listeners'),
      new_followers: headlineOf(frame, follows, 'followers'),
      live_hours: headlineOf(frame, days, 'live_seconds', (seconds) => toHours(sum(seconds))),
      live_peak: headlineOf(frame, days, 'live_peak', highest),
    },
  };
}
