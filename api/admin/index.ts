import { accountSchema } from '../accounts/index.ts';
import { route, type Feature } from '../platform/http/route.ts';
import { getPodcast, podcastSchema } from '../podcasts/index.ts';
import { getProgram, programSchema } from '../programs/index.ts';
import { setProgramStatus, statusChangeSchema } from './programs.ts';
import { updateUser, userChangesSchema } from './users.ts';

const routes = [
  route({
    method: 'post',
    path: '/admin/users/{id}',
    summary: "Change a member's role, verification or suspension",
    access: 'admin',
    body: userChangesSchema,
    response: accountSchema,
    handle: ({ platform, params, body }) => updateUser(platform.db, params.id, body),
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

export const admin: Feature = { name: 'Admin', routes };
