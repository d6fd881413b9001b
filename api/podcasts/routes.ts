import { z } from '@hono/zod-openapi';
import { recordAction } from '../audit/index.ts';
import { Problem } from '../platform/http/problem.ts';
import { route } from '../platform/http/route.ts';
import { tableOf } from '../platform/http/table.ts';
import { spendAttempt } from '../platform/rate-limits.ts';
import { HOUR_MS } from '../platform/units.ts';
import { deleteProgram } from '../programs/index.ts';
import { getImport, OPML_FILE, startImport } from './imports.ts';
import { refreshPodcast } from './mirror/refresh.ts';
import { previewFeed } from './preview.ts';
import { getPodcast, listPodcasts, podcastsQuery } from './queries.ts';
import { registerPodcast } from './register.ts';
import { feedBody, importSchema, podcastSchema, previewSchema } from './schemas.ts';

const REFRESHES = { name: 'podcast-refresh', hits: 30, windowMs: HOUR_MS };

export const routes = [
  route({
    method: 'post',
    path: '/podcasts/preview',
    summary: 'What an outside feed holds, without listing it',
    access: 'admin',
    body: feedBody,
    response: previewSchema,
    handle: ({ platform, body }) => previewFeed(platform, body.feed_url),
  }),
  route({
    method: 'post',
    path: '/podcasts',
    summary: "List an outside feed as a program. It answers once the feed's first page is stored",
    access: 'admin',
    body: feedBody,
    status: 201,
    response: podcastSchema,
    handle: async ({ platform, viewer, body }) =>
      getPodcast(
        platform,
        viewer,
        await registerPodcast(platform, body.feed_url, { admin: viewer }),
      ),
  }),
  route({
    method: 'get',
    path: '/podcasts/{id}',
    summary: 'A podcast with the result of its last refresh, for its team',
    access: 'member',
    response: podcastSchema,
    handle: ({ platform, viewer, params }) => getPodcast(platform, viewer, params.id),
  }),
  route({
    method: 'post',
    path: '/podcasts/{id}/refresh',
    summary: 'Read the whole feed again now',
    access: 'member',
    response: podcastSchema,
    async handle({ platform, viewer, params: { id } }) {
      const { program } = await getPodcast(platform, viewer, id);
      await spendAttempt(platform, REFRESHES, id);
      if (!(await refreshPodcast(platform, id, { thorough: true }))) {
        throw new Problem(409, 'This feed is being read right now. Look again in a moment.');
      }
      if (viewer.role === 'admin' && program.owner?.id !== viewer.id) {
        await recordAction(platform.db, viewer, { kind: 'podcast.refresh', target: program });
      }
      return getPodcast(platform, viewer, id);
    },
  }),
  route({
    method: 'delete',
    path: '/podcasts/{id}',
    summary: 'Remove a podcast with its program and episodes. The outside feed is untouched',
    access: 'member',
    async handle({ platform, viewer, params }) {
      const { program_id } = await getPodcast(platform, viewer, params.id);
      await deleteProgram(platform, viewer, program_id);
    },
  }),
  route({
    method: 'get',
    path: '/admin/podcasts',
    summary: 'All podcasts, with the result of their last refresh',
    access: 'admin',
    query: podcastsQuery,
    response: tableOf(podcastSchema),
    handle: ({ platform, viewer, query }) => listPodcasts(platform, viewer, query),
  }),
  route({
    method: 'post',
    path: '/podcast-imports',
    summary: 'List every feed of an OPML file, in the background',
    access: 'admin',
    body: z.object({}),
    file: OPML_FILE,
    status: 201,
    response: importSchema,
    handle: ({ platform, viewer, file }) => startImport(platform, viewer, file),
  }),
  route({
    method: 'get',
    path: '/podcast-imports/{id}',
    summary: 'The result for each feed of an OPML file, kept for 30 days',
    access: 'admin',
    response: importSchema,
    handle: ({ platform, params }) => getImport(platform.db, params.id),
  }),
];
