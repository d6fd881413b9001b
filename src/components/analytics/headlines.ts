import type { AnalyticsSummary } from '../../lib/api/calls/analytics.ts';
import type { Program } from '../../lib/api/types.ts';

type Headline = AnalyticsSummary['headlines']['downloads'];

export const headlineProps = ({ total, previous, series }: Headline) => ({
  value: total >= 100 ? Math.round(total) : total,
  previous: previous ?? undefined,
  series,
});

/** Which figures can be other than zero. Only its own host sees a mirrored podcast's downloads. */
export const countedIn = ({ downloads }: AnalyticsSummary, programs: Program[]) => ({
  hasDownloads: downloads > 0 || programs.some(({ kind }) => kind !== 'podcast'),
  hasLive: programs.some(({ kind }) => kind === 'radio'),
});
