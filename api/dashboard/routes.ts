import { deleteEpisode, updateEpisode } from '../episodes/index.ts';
import { route } from '../platform/http/route.ts';
import { tableOf } from '../platform/http/table.ts';
import { deletePost } from '../posts/index.ts';
import { deleteProgram } from '../programs/index.ts';
import { changeEach, publishEpisodes } from './bulk.ts';
import { getOverview } from './overview.ts';
import {
  bulkBody,
  bulkResultSchema,
  episodeRowSchema,
  episodeTableQuery,
  overviewSchema,
  postRowSchema,
  postTableQuery,
  programRowSchema,
  programTableQuery,
} from './schemas.ts';
import { episodeTable } from './tables/episodes.ts';
import { postTable } from './tables/posts.ts';
import { programTable } from './tables/programs.ts';

const BULK = { method: 'post', body: bulkBody, response: bulkResultSchema } as const;

export const routes = [
  route({
    method: 'get',
    path: '/dashboard/overview',
    summary: "What needs the caller's attention, their next show and their newest comments",
    access: 'member',
    response: overviewSchema,
    handle: ({ platform, viewer }) => getOverview(platform, viewer),
  }),
  route({
    method: 'get',
    path: '/dashboard/programs',
    summary: 'The programs whose team the caller is on, as a table',
    access: 'member',
    query: programTableQuery,
    response: tableOf(programRowSchema),
    handle: ({ platform, viewer, query }) => programTable(platform, viewer, query),
  }),
  route({
    method: 'get',
    path: '/dashboard/episodes',
    summary: "The episodes of the caller's programs, as a table",
    access: 'member',
    query: episodeTableQuery,
    response: tableOf(episodeRowSchema),
    handle: ({ platform, viewer, query }) => episodeTable(platform, viewer, query),
  }),
  route({
    method: 'get',
    path: '/dashboard/posts',
    summary: "The caller's posts, as a table",
    access: 'member',
    query: postTableQuery,
    response: tableOf(postRowSchema),
    handle: ({ platform, viewer, query }) => postTable(platform.db, viewer, query),
  }),
  route({
    ...BULK,
    path: '/dashboard/episodes/publish',
    summary: 'Publish several episodes now',
    access: 'verified',
    handle: ({ platform, viewer, body }) => publishEpisodes(platform, viewer, body.ids),
  }),
  route({
    ...BULK,
    path: '/dashboard/episodes/unpublish',
    summary: 'Turn several episodes into drafts',
    access: 'verified',
    handle: ({ platform, viewer, body }) =>
      changeEach(body.ids, (id) => updateEpisode(platform, viewer, { id, status: 'draft' })),
  }),
  route({
    ...BULK,
    path: '/dashboard/episodes/delete',
    summary: 'Delete several episodes with their audio',
    access: 'member',
    handle: ({ platform, viewer, body }) =>
      changeEach(body.ids, (id) => deleteEpisode(platform.db, viewer, id)),
  }),
  route({
    ...BULK,
    path: '/dashboard/programs/delete',
    summary: 'Delete several programs with their episodes',
    access: 'member',
    handle: ({ platform, viewer, body }) =>
      changeEach(body.ids, (id) => deleteProgram(platform, viewer, id)),
  }),
  route({
    ...BULK,
    path: '/dashboard/posts/delete',
    summary: 'Delete several posts',
    access: 'member',
    handle: ({ platform, viewer, body }) =>
      changeEach(body.ids, (id) => deletePost(platform.db, viewer, id)),
  }),
];
