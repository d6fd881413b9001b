import { z } from '@hono/zod-openapi';
import { integer } from '../platform/http/fields.ts';
import { route, type Feature } from '../platform/http/route.ts';
import { createDocumentCache } from './document-cache.ts';
import { buildFeed } from './feed.ts';
import { redirectOf } from './redirect.ts';
import { settingsRoutes } from './settings-routes.ts';
import { buildSitemap } from './sitemap.ts';

export function createFeeds(): Feature {
  const send = createDocumentCache();
  const routes = [
    route({
      method: 'get',
      path: '/programs/{id}/feed.xml',
      atRoot: true,
      summary: "A program's RSS feed, or a 301 once it has moved away",
      access: 'anyone',
      produces: 'application/rss+xml',
      handle: ({ platform, params, http }) =>
        send(platform, http.req.raw, {
          key: `feed ${params.id}`,
          contentType: 'application/rss+xml',
          build: async () =>
            (await redirectOf(platform.db, params.id)) ?? buildFeed(platform, null, params.id),
        }),
    }),
    route({
      method: 'get',
      path: '/sitemap.xml',
      atRoot: true,
      summary: 'The public pages, for search engines',
      access: 'anyone',
      query: z.object({ part: integer(1, 50_000).optional() }),
      produces: 'application/xml',
      handle: ({ platform, query, http }) =>
        send(platform, http.req.raw, {
          key: `sitemap ${query.part ?? ''}`,
          contentType: 'application/xml',
          build: () => buildSitemap(platform, query.part),
        }),
    }),
  ];
  return { name: 'Feeds', routes: [...routes, ...settingsRoutes] };
}

export { changeFeedDetails, loadFeedDetails, type FeedDetails } from './details.ts';
export type { Category } from './categories.ts';
export { buildFeed, episodeBatches } from './feed.ts';
export { findRedirect, isHidden } from './redirect.ts';
export type { FeedSettings } from './schemas.ts';
export { requireOwnFeed } from './settings.ts';
export { checkReadiness } from './readiness/index.ts';
