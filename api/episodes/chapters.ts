import { z } from '@hono/zod-openapi';
import type { Database } from '../platform/database/index.ts';
import { route, type Viewer } from '../platform/http/route.ts';
import { requireEpisode } from './queries.ts';

const CHAPTERS_TYPE = 'application/json+chapters';

const chapterSchema = z.object({ start_seconds: z.number(), title: z.string() }).openapi('Chapter');

export type Chapter = z.infer<typeof chapterSchema>;

async function listChapters(db: Database, viewer: Viewer | null, episodeId: string) {
  await requireEpisode(db, viewer, episodeId);
  return db
    .selectFrom('episode_chapters')
    .select(['start_seconds', 'title'])
    .where('episode_id', '=', episodeId)
    .orderBy('start_seconds')
    .execute();
}

export const chapterRoutes = [
  route({
    method: 'get',
    path: '/episodes/{id}/chapters',
    summary: "All of an episode's chapters, in order",
    access: 'anyone',
    response: z.object({ data: z.array(chapterSchema) }),
    handle: async ({ platform, viewer, params }) => ({
      data: await listChapters(platform.db, viewer, params.id),
    }),
  }),
  route({
    method: 'get',
    path: '/episodes/{id}/chapters.json',
    summary: "An episode's chapters in the Podcasting 2.0 format",
    access: 'anyone',
    produces: CHAPTERS_TYPE,
    async handle({ platform, viewer, params }) {
      const chapters = (await listChapters(platform.db, viewer, params.id)).map(
        ({ start_seconds, title }) => ({ startTime: start_seconds, title }),
      );
      return new Response(JSON.stringify({ version: '1.2.0', chapters }), {
        headers: {
          'content-type': CHAPTERS_TYPE,
          'cache-control': 'private, no-cache',
          // Podcast apps that run in a browser fetch it from their own origin.
          'access-control-allow-origin': '*',
        },
      });
    },
  }),
];
