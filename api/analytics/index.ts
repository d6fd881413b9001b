import type { Feature } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { Counter } from './counting/counter.ts';
import { forgetListeners } from './counting/keys.ts';
import { progressRoute } from './counting/routes.ts';
import { reportRoutes } from './reports/routes.ts';

export function createAnalytics(platform: Platform) {
  const counter = new Counter(platform);
  const feature: Feature = {
    name: 'Analytics',
    routes: [...reportRoutes, progressRoute(counter)],
    jobs: [forgetListeners],
  };
  return { feature, flush: () => counter.flush(), close: () => counter.close() };
}

export { Tally } from './counting/tally.ts';
export { dateOf, dayOf } from './days.ts';
export { PARTS } from './schemas.ts';
export type {
  AnalyticsSummary,
  EpisodeAnalytics,
  EpisodeNumbers,
  Period,
  ProgramAnalytics,
} from './schemas.ts';
export { episodeDownloads, programDownloads, siteDownloads } from './totals.ts';
