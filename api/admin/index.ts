import type { Feature } from '../platform/http/route.ts';
import { sendStanding } from './mail.ts';
import { overviewRoutes } from './overview/routes.ts';
import { programRoutes } from './programs/routes.ts';
import { reportRoutes } from './reports/routes.ts';
import { userRoutes } from './users/routes.ts';

export const admin: Feature = {
  name: 'Admin',
  routes: [...overviewRoutes, ...userRoutes, ...programRoutes, ...reportRoutes],
  jobs: [sendStanding],
};

export type { GenreShare, SiteTotals } from './overview/totals.ts';
export type { UserTrend } from './overview/trend.ts';
export type { ManagedProgram } from './programs/list.ts';
export type { QueuedReport } from './reports/queue.ts';
export type { MemberLink } from './users/links.ts';
export type { ManagedUser } from './users/list.ts';
