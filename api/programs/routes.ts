import { z } from '@hono/zod-openapi';
import { requireNamedMember } from '../accounts/index.ts';
import { COVER_FILE } from '../media/index.ts';
import { idBody, reference } from '../platform/http/fields.ts';
import { pageOf, pageQuery } from '../platform/http/pagination.ts';

import { route } from '../platform/http/route.ts';
import { GENRES } from './genres.ts';
import { createProgram, updateProgram } from './programs.ts';
import { getProgram, listProgramsOf, listPublicPrograms } from './queries.ts';
import { deleteProgram } from './removal.ts';
import { newProgramSchema, programChangesSchema, programSchema } from './schemas.ts';

export const routes = [
  route({
    method: 'get',
    path: '/programs',
    summary: 'Public programs',
    access: 'anyone',
    query: pageQuery,
    response: pageOf(programSchema),
    handle: ({ platform, viewer, query }) => listPublicPrograms(platform, viewer, query),
  }),
  route({
    method: 'get',
    path: '/programs/{id}',
    summary: 'A program',
    access: 'anyone',
    response: programSchema,
    handle: ({ platform, viewer, params }) => getProgram(platform, viewer, params.id),
  }),
  route({
    method: 'get',
    path: '/user/programs',
    summary: "A member's programs: those of `user_id`, or else my own",
    access: 'anyone',
    query: pageQuery.extend({ user_id: reference.optional() }),
    response: pageOf(programSchema),
    async handle({ platform, viewer, query }) {
      const member = await requireNamedMember(platform.db, viewer, query);
      return listProgramsOf(platform, viewer, member.id, query);
    },
  }),
  route({
    method: 'post',
    path: '/programs',
    summary: 'Create a program',
    access: 'verified',
    body: newProgramSchema,
    file: COVER_FILE,
    status: 201,
    response: programSchema,
    handle: ({ platform, viewer, body, file }) => createProgram(platform, viewer, body, file),
  }),
  route({
    method: 'post',
    path: '/programs/update',
    summary: 'Change the given fields of a program',
    access: 'verified',
    body: programChangesSchema,
    file: COVER_FILE,
    response: programSchema,
    handle: ({ platform, viewer, body, file }) => updateProgram(platform, viewer, body, file),
  }),
  route({
    method: 'post',
    path: '/programs/delete',
    summary: 'Delete a program with its episodes',
    access: 'member',
    body: idBody,
    handle: ({ platform, viewer, body }) => deleteProgram(platform, viewer, body.id),
  }),
  route({
    method: 'get',
    path: '/genres',
    summary: 'The genres that a program can have',
    access: 'anyone',
    response: z.object({ data: z.array(z.string()) }),
    handle: () => ({ data: [...GENRES] }),
  }),
];
