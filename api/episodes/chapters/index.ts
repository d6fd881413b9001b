import type { Database } from '../../platform/database/index.ts';
import { route } from '../../platform/http/route.ts';
import { fileUrlOf, listEpisodeFiles } from '../files.ts';
import { requireEpisode } from '../queries.ts';

import { saveChapters } from './editing.ts';
import { chapterListSchema, newChaptersSchema } from './schemas.ts';

export { adoptChapters, chaptersIn } from './editing.ts';
export type { Chapter } from './schemas.ts';

const CHAPTERS_TYPE = 'application/json+chapters';

const chaptersOf = (db: Database, episodeId: string) =>
  db.selectFrom('episode_chapters').where('episode_id', '=', episodeId).orderBy('start_seconds');

async function tableOfContents(db: Database, episodeId: string) {
  const listed = chaptersOf(db, episodeId).where('is_listed', '=', 1);
  return { data: await listed.select(['start_seconds', 'title', 'url']).execute() };
}

/** The Podcasting 2.0 chapters file. The caller has checked who may see it. */
export async function chaptersDocument(db: Database, siteUrl: string, episodeId: string) {
  const pictures = await listEpisodeFiles(db, { episodeId }, 'chapter-image');
  const copies = new Map(pictures.map((file) => [file.source_url, fileUrlOf(siteUrl, file)]));
  const chapters = (await chaptersOf(db, episodeId).selectAll().execute()).map((chapter) => ({
    startTime: chapter.start_seconds,
    endTime: chapter.end_seconds ?? undefined,
    title: chapter.title || undefined,
    url: chapter.url ?? undefined,
    img: chapter.image_url ? (copies.get(chapter.image_url) ?? chapter.image_url) : undefined,
    toc: chapter.is_listed ? undefined : false,
  }));
  return JSON.stringify({ version: '1.2.0', chapters });
}

export const chapterRoutes = [
  route({
    method: 'get',
    path: '/episodes/{id}/chapters',
    summary: "An episode's table of contents, in order",
    access: 'anyone',
    response: chapterListSchema,
    async handle({ platform: { db }, viewer, params }) {
      await requireEpisode(db, viewer, params.id);
      return tableOfContents(db, params.id);
    },
  }),
  route({
    method: 'post',
    path: '/episodes/{id}/chapters',
    summary: "Replace an episode's table of contents",
    access: 'verified',
    body: newChaptersSchema,
    response: chapterListSchema,
    async handle({ platform: { db }, viewer, params, body }) {
      await saveChapters(db, viewer, params.id, body.chapters);
      return tableOfContents(db, params.id);
    },
  }),
  route({
    method: 'get',
    path: '/episodes/{id}/chapters.json',
    summary: "An episode's chapters in the Podcasting 2.0 format",
    access: 'anyone',
    produces: CHAPTERS_TYPE,
    async handle({ platform: { db, config }, viewer, params }) {
      await requireEpisode(db, viewer, params.id);
      return new Response(await chaptersDocument(db, config.siteUrl, params.id), {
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
