import { z } from '@hono/zod-openapi';
import { accountSchema, requireUser } from '../../accounts/index.ts';
import { deletionPlanSchema, planDeletion } from '../../personal-data/index.ts';
import { route } from '../../platform/http/route.ts';
import { tableOf } from '../../platform/http/table.ts';
import { reasonField } from '../reason.ts';
import { deleteUser, updateUser, userChangesSchema } from './changes.ts';
import { linkRequestSchema, linkSchema, makeLink } from './links.ts';
import { listUsers, managedUserSchema, usersQuery } from './list.ts';

export const userRoutes = [
  route({
    method: 'get',
    path: '/admin/users',
    summary: 'All members, searched by name, handle or address',
    access: 'admin',
    query: usersQuery,
    response: tableOf(managedUserSchema),
    handle: ({ platform, query }) => listUsers(platform.db, query),
  }),
  route({
    method: 'post',
    path: '/admin/users/{id}',
    summary: "Change a member's role, verification or suspension",
    access: 'admin',
    body: userChangesSchema,
    response: accountSchema,
    handle: ({ platform, viewer, params, body }) =>
      updateUser(platform.db, viewer, params.id, body),
  }),
  route({
    method: 'post',
    path: '/admin/users/{id}/link',
    summary: "Make a member's verification or reset link. It replaces the one before",
    access: 'admin',
    body: linkRequestSchema,
    status: 201,
    response: linkSchema,
    handle: ({ platform, viewer, params, body }) => makeLink(platform, viewer, params.id, body),
  }),
  route({
    method: 'get',
    path: '/admin/users/{id}/deletion',
    summary: 'What deleting a member would take with them, and what stands in the way',
    access: 'admin',
    response: deletionPlanSchema,
    handle: async ({ platform: { db }, params }) =>
      planDeletion(db, await requireUser(db, params.id)),
  }),
  route({
    method: 'delete',
    path: '/admin/users/{id}',
    summary: 'Delete a member, with the programs that are theirs alone',
    access: 'admin',
    query: z.object({ reason: reasonField.describe('It is mailed to the member.') }),
    handle: ({ platform, viewer, params, query }) =>
      deleteUser(platform.db, viewer, params.id, query.reason),
  }),
];
