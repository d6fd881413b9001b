import { sql, type InferResult, type RawBuilder } from 'kysely';
import { requireEditableEpisode } from '../../episodes/index.ts';
import type { Database } from '../../platform/database/index.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { byNumber, byText, byTotal, tablePage } from '../../platform/http/table.ts';
import { DAY_MS, isoTime } from '../../platform/units.ts';
import { dateOf, daysIn } from '../days.ts';
import type { EpisodeAnalytics, EpisodeNumbers, EpisodesQuery, Period } from '../schemas.ts';
import { episodeDownloads } from '../totals.ts';
import { describeAudience } from './audience.ts';
import { firstDayOf, frameOf, headlineOf } from './periods.ts';
import type { Programs } from './scope.ts';

const downloadsOn = (days: RawBuilder<unknown>) => sql<number>`coalesce((
  select sum(downloads) from episode_days where episode_id = episodes.id and ${days}
), 0)`;

const inFirstDays = (days: number) =>
  downloadsOn(sql`day < episodes.published_at / ${sql.lit(DAY_MS)} + ${sql.lit(days)}`);

const inPeriod = (period: Period) =>
  period === 'all' ? episodeDownloads : downloadsOn(sql`day >= ${frameOf(period).first}`);

const selectNumbers = (db: Database, period: Period) =>
  db
    .selectFrom('episodes')
    .innerJoin('programs', 'programs.id', 'episodes.program_id')
    .select([
      'episodes.id',
      'episodes.title',
      'episodes.program_id',
      'programs.title as program_title',
      'episodes.published_at',
      'episodes.audio_id',
      episodeDownloads.as('downloads'),
      inPeriod(period).as('period_downloads'),
      inFirstDays(7).as('first_7_days'),
      inFirstDays(30).as('first_30_days'),
    ]);

const isPublishedIn = (programs: Programs) =>
  sql<boolean>`episodes.program_id in ${programs} and episodes.status = 'published'`;

const present = (row: InferResult<ReturnType<typeof selectNumbers>>[number]): EpisodeNumbers => ({
  id: row.id,
  title: row.title,
  program_id: row.program_id,
  program_title: row.program_title,
  published_at: row.published_at === null ? null : isoTime(row.published_at),
  is_outside: row.audio_id === null,
  downloads: row.downloads,
  period_downloads: row.period_downloads,
  first_7_days: row.first_7_days,
  first_30_days: row.first_30_days,
});

export async function tableOfEpisodes(db: Database, programs: Programs, query: EpisodesQuery) {
  const table = {
    id: 'episodes.id',
    searched: ['episodes.title', 'programs.title'],
    sorts: {
      period_downloads: byTotal(inPeriod(query.period)),
      downloads: byTotal(episodeDownloads),
      first_7_days: byTotal(inFirstDays(7)),
      first_30_days: byTotal(inFirstDays(30)),
      published_at: byNumber('episodes.sort_at'),
      title: byText('episodes.title'),
    },
  };
  const matching = db
    .selectFrom('episodes')
    .$if(!!query.q, (rows) => rows.innerJoin('programs', 'programs.id', 'episodes.program_id'))
    .where(isPublishedIn(programs));
  const shown = selectNumbers(db, query.period);
  const page = await tablePage(db, { matching, shown }, table, query);
  return { ...page, data: page.data.map(present) };
}

export async function allEpisodes(db: Database, programs: Programs, period: Period) {
  const newestFirst = selectNumbers(db, period)
    .where(isPublishedIn(programs))
    .orderBy('episodes.sort_at', 'desc');
  return (await newestFirst.execute()).map(present);
}

export async function reportOnEpisode(
  db: Database,
  viewer: Viewer,
  id: string,
  period: Period,
): Promise<EpisodeAnalytics> {
  await requireEditableEpisode(db, viewer, id);
  const episode = selectNumbers(db, period).where('episodes.id', '=', id);
  const numbers = present(await episode.executeTakeFirstOrThrow());
  const days = await db
    .selectFrom('episode_days')
    .select(['day', 'downloads', 'web_plays'])
    .where('episode_id', '=', id)
    .execute();
  const frame = frameOf(period, firstDayOf(days));

  return {
    ...numbers,
    ...(await describeAudience(db, { episode_id: id }, frame)),
    period,
    dates: daysIn(frame).map(dateOf),
    headlines: {
      downloads: headlineOf(frame, days, 'downloads'),
      web_plays: headlineOf(frame, days, 'web_plays'),
    },
  };
}
