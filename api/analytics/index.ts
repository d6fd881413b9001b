import type { Feature } from '../platform/http/route.ts';
import { reportRoutes } from './reports/routes.ts';

export const analytics: Feature = { name: 'Analytics', routes: reportRoutes };

export type {
  AnalyticsSummary,
  EpisodeAnalytics,
  EpisodeNumbers,
  Period,
  ProgramAnalytics,
} from './schemas.ts';
export { episodeDownloads, programDownloads, siteDownloads } from './totals.ts';
