import type { Feature } from '../platform/http/route.ts';
import { logoRoute, logoShelf, removeLogoFiles } from './logo.ts';
import { settingsRoutes } from './settings-routes.ts';
import { systemRoutes } from './system-routes.ts';
import { textRoutes } from './texts.ts';

export const operations: Feature = {
  name: 'Operations',
  routes: [...settingsRoutes, ...textRoutes, logoRoute, ...systemRoutes],
  jobs: [removeLogoFiles],
  shelves: [logoShelf],
};

export type { FailedJob, JobQueue, SiteSettings, SiteStorage, SystemState } from './schemas.ts';
