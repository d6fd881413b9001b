import type { Feature } from '../platform/http/route.ts';
import { logoRoute, removeLogoFiles } from './logo.ts';
import { settingsRoutes } from './settings-routes.ts';
import { systemRoutes } from './system-routes.ts';

export const operations: Feature = {
  name: 'Operations',
  routes: [...settingsRoutes, logoRoute, ...systemRoutes],
  jobs: [removeLogoFiles],
};

export type { FailedJob, JobQueue, SiteSettings, SiteStorage, SystemState } from './schemas.ts';
