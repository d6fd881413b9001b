import { sendCsv } from '../../platform/http/send-csv.ts';
import { isoTime } from '../../platform/units.ts';
import type { EpisodeNumbers, Headline, Period } from '../schemas.ts';

interface Report {
  period: Period;
  dates: string[];
  headlines: Record<string, Headline>;
}

/** Dated, so that one week's file does not replace another's. */
const nameOf = (rows: string, period: Period) =>
  `${rows}-${period}-${isoTime(Date.now()).slice(0, 10)}.csv`;

export function sendDays({ period, dates, headlines }: Report) {
  const rows = dates.map((date, index) => [
    date,
    ...Object.values(headlines).map(({ series }) => series[index]),
  ]);
  return sendCsv(nameOf('days', period), ['date', ...Object.keys(headlines)], rows);
}

const COUNTS = ['period_downloads', 'first_7_days', 'first_30_days', 'downloads'] as const;

/** An episode that is hosted elsewhere has blanks, since its downloads are unknown. */
export function sendEpisodes(episodes: EpisodeNumbers[], period: Period) {
  const rows = episodes.map((episode) => [
    episode.program_title,
    episode.title,
    episode.published_at,
    ...COUNTS.map((count) => (episode.is_outside ? null : episode[count])),
  ]);
  return sendCsv(
    nameOf('episodes', period),
    ['program', 'episode', 'published_at', ...COUNTS],
    rows,
  );
}
