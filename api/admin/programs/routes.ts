import { route } from '../../platform/http/route.ts';
import { tableOf } from '../../platform/http/table.ts';
import { getPodcast, podcastSchema } from '../../podcasts/index.ts';
import { getProgram, programSchema } from '../../programs/index.ts';
import { listPrograms, managedProgramSchema, programsQuery } from './list.ts';
import { setProgramStatus, statusChangeSchema } from './status.ts';

export const programRoutes = [
  route({
    method: 'get',
    path: '/admin/programs',
    summary: 'All programs, searched by title, genre or owner',
    access: 'admin',
    query: programsQuery,
    response: tableOf(managedProgramSchema),
    handle: ({ platform, viewer, query }) => listPrograms(platform, viewer, query),
  }),
  route({
    method: 'post',
    path: '/admin/programs/{id}/status',
    summary: "Set a program's status. Only active programs are public",
    access: 'admin',
    body: statusChangeSchema,
    response: programSchema,
    async handle({ platform, viewer, params, body }) {
      await setProgramStatus(platform.db, viewer, params.id, body);
      return getProgram(platform, viewer, params.id);
    },
  }),
  route({
    method: 'post',
    path: '/admin/podcasts/{id}/status',
    summary: "Set a podcast's status, which is its program's. A suspended one is not refreshed",
    access: 'admin',
    body: statusChangeSchema,
    response: podcastSchema,
    async handle({ platform, viewer, params, body }) {
      const { program_id } = await getPodcast(platform, viewer, params.id);
      await setProgramStatus(platform.db, viewer, program_id, body);
      return getPodcast(platform, viewer, params.id);
    },
  }),
];
