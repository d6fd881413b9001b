import type {
  AnalyticsSummary,
  EpisodeAnalytics,
  EpisodeNumbers,
  Period,
  ProgramAnalytics,
} from '../../../../api/analytics/index.ts';
import { segment, type Client } from '../client.ts';
import type { TablePage } from '../types.ts';

export type { AnalyticsSummary, EpisodeNumbers, Period, ProgramAnalytics };

export const analyticsCalls = ({ get }: Client) => ({
  summary: (period?: Period) => get<AnalyticsSummary>('/analytics/summary', { period }),
  program: (id: string, period: Period) =>
    get<ProgramAnalytics>(`/analytics/program/${segment(id)}/listeners`, { period }),
  episode: (id: string, period: Period) =>
    get<EpisodeAnalytics>(`/analytics/episode/${segment(id)}/listeners`, { period }),
  episodes: (query: object) => get<TablePage<EpisodeNumbers>>('/analytics/episodes', query),
});
