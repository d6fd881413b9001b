import type {
  AnalyticsSummary,
  EpisodeAnalytics,
  EpisodeNumbers,
  Period,
  ProgramAnalytics,
} from '../../../../api/analytics/index.ts';
import type { Client } from '../client.ts';

export type { AnalyticsSummary, EpisodeAnalytics, EpisodeNumbers, Period, ProgramAnalytics };

export const analyticsCalls = ({ get }: Client) => ({
  summary: (period?: Period) => get<AnalyticsSummary>('/analytics/summary', { period }),
});
