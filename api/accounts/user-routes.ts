import { z } from '@hono/zod-openapi';
import { pageOf, pageQuery } from '../platform/http/pagination.ts';
import { route } from '../platform/http/route.ts';
import { checkHandle } from './registration.ts';
import { handleCheckSchema, presentUser, userSchema } from './schemas.ts';
import { listUsers, requirePublicUser } from './users.ts';

export const userRoutes = [
  route({
    method: 'get',
    path: '/users',
    summary: 'Members with a confirmed address',
    access: 'anyone',
    query: pageQuery,
    response: pageOf(userSchema),
    handle: ({ platform, query }) => listUsers(platform.db, query),
  }),
  route({
    method: 'get',
    path: '/users/check-userid',
    summary: 'Whether a handle can be registered',
    access: 'anyone',
    query: z.object({ user_id: z.string() }),
    response: handleCheckSchema,
    handle: ({ platform, query }) => checkHandle(platform.db, query.user_id),
  }),
  route({
    method: 'get',
    path: '/users/{id}',
    summary: 'A member, by id or handle',
    access: 'anyone',
    response: userSchema,
    handle: async ({ platform, params }) =>
      presentUser(await requirePublicUser(platform.db, params.id)),
  }),
];
