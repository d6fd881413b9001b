import type { Feature } from '../platform/http/route.ts';
import { commentRoutes } from './comments/routes.ts';
import { memberRoutes } from './member-routes.ts';
import { reportRoutes, sweepReports } from './reports.ts';
import { routes } from './routes.ts';

export const community: Feature = {
  name: 'Community',
  routes: [...routes, ...memberRoutes, ...commentRoutes, ...reportRoutes],
  jobs: [sweepReports],
};

export { deleteComment } from './comments/comments.ts';
export { withdrawMember } from './departure.ts';
export { dropBlockedFollowers } from './relations.ts';
export { reportSchema } from './schemas.ts';
export type { Comment, Following, Like, Relation, Report, Thread, UserStats } from './schemas.ts';
