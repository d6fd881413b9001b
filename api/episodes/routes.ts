import { z } from '@hono/zod-openapi';
import { COVER_FILE } from '../media/index.ts';
import { idBody } from '../platform/http/fields.ts';
import { pageOf, pageQuery } from '../platform/http/pagination.ts';
import { route } from '../platform/http/route.ts';
import { createEpisode, deleteEpisode, updateEpisode } from './episodes.ts';
import { listEpisodes, listOtherEpisodes } from './lists.ts';
import { getEpisode } from './queries.ts';
import {
  episodeChangesSchema,
  episodeFilterSchema,
  episodeSchema,
  newEpisodeSchema,
} from './schemas.ts';
import { renderShowNotes } from './show-notes.ts';

const OTHER_EPISODES = [
  { path: '/episodes/{id}/latest', from: 'program', summary: 'Newest others of its program' },
  { path: '/episodes/{id}/latest/net', from: 'site', summary: 'Newest of the rest of the site' },
] as const;

export const routes = [
  route({
    method: 'get',
    path: '/episodes',
    summary: "Episodes. With `program_id`, the program's team also gets those not yet public",
    access: 'anyone',
    query: episodeFilterSchema,
    response: pageOf(episodeSchema),
    handle: ({ platform, viewer, query }) => listEpisodes(platform, viewer, query),
  }),
  route({
    method: 'get',
    path: '/episodes/{id}',
    summary: 'An episode',
    access: 'anyone',
    response: episodeSchema,
    handle: ({ platform, viewer, params }) => getEpisode(platform, viewer, params.id),
  }),
  ...OTHER_EPISODES.map(({ path, from, summary }) =>
    route({
      method: 'get',
      path,
      summary,
      access: 'anyone',
      query: pageQuery,
      response: pageOf(episodeSchema),
      handle: ({ platform, viewer, params, query }) =>
        listOtherEpisodes(platform, viewer, { id: params.id, from }, query),
    }),
  ),
  route({
    method: 'post',
    path: '/episodes',
    summary: 'Create an episode from an upload',
    access: 'verified',
    body: newEpisodeSchema,
    file: COVER_FILE,
    status: 201,
    response: episodeSchema,
    handle: ({ platform, viewer, body, file }) => createEpisode(platform, viewer, body, file),
  }),
  route({
    method: 'post',
    path: '/episodes/update',
    summary: 'Change the given fields of an episode',
    access: 'verified',
    body: episodeChangesSchema,
    file: COVER_FILE,
    response: episodeSchema,
    handle: ({ platform, viewer, body, file }) => updateEpisode(platform, viewer, body, file),
  }),
  route({
    method: 'post',
    path: '/episodes/delete',
    summary: 'Delete an episode with its audio',
    access: 'member',
    body: idBody,
    handle: ({ platform, viewer, body }) => deleteEpisode(platform.db, viewer, body.id),
  }),
  route({
    method: 'post',
    path: '/episodes/preview',
    summary: 'Show notes as they would appear',
    access: 'verified',
    body: newEpisodeSchema.pick({ description: true }),
    response: z.object({ description_html: z.string() }),
    handle: ({ body }) => ({
      description_html: renderShowNotes(body.description ?? '').description_html,
    }),
  }),
];
