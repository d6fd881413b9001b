import type { AnalyticsSummary } from '../../lib/api/calls/analytics.ts';

type Headline = AnalyticsSummary['headlines']['downloads'];

export const headlineProps = ({ total, previous, series }: Headline) => ({
  value: total >= 100 ? Math.round(total) : total,
  previous: previous ?? undefined,
  series,
});
