import type { Feature } from '../platform/http/route.ts';
import { encodeEpisode } from './encoding.ts';
import { mediaRoutes } from './media-routes.ts';
import { publishScheduled } from './publishing.ts';
import { routes } from './routes.ts';

export const episodes: Feature = {
  name: 'Episodes',
  routes: [...routes, ...mediaRoutes],
  jobs: [publishScheduled, encodeEpisode],
};

export { listEpisodes, visibleEpisodes } from './queries.ts';
export type { Episode } from './schemas.ts';
