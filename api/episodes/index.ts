import type { Feature } from '../platform/http/route.ts';
import { chapterRoutes } from './chapters.ts';
import { encodeEpisode } from './encoding.ts';
import { mediaRoutes } from './media-routes.ts';
import { publishScheduled } from './publishing.ts';
import { routes } from './routes.ts';

export const episodes: Feature = {
  name: 'Episodes',
  routes: [...routes, ...mediaRoutes, ...chapterRoutes],
  jobs: [publishScheduled, encodeEpisode],
};

export type { Chapter } from './chapters.ts';
export { listEpisodes, requireEditableEpisode, visibleEpisodes } from './queries.ts';
export { addRecordedEpisode, removeExpiredEpisodes } from './recorded.ts';
export type { Episode } from './schemas.ts';
