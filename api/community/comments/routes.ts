import { z } from '@hono/zod-openapi';
import { reference } from '../../platform/http/fields.ts';
import { pageOf, pageQuery } from '../../platform/http/pagination.ts';
import { route } from '../../platform/http/route.ts';
import { MINUTE_MS } from '../../platform/units.ts';
import { commentSchema, newCommentSchema, threadSchema } from '../schemas.ts';
import { addComment, deleteComment } from './comments.ts';
import { listThreads, listTimed, MAX_TIMED } from './queries.ts';

export const commentRoutes = [
  route({
    method: 'get',
    path: '/comments/{id}',
    summary: 'The comments of the episode with this id, each with its first replies',
    access: 'anyone',
    query: pageQuery.extend({
      thread: reference.optional().describe('Only this comment, with all of its replies.'),
    }),
    response: pageOf(threadSchema),
    handle: ({ platform, viewer, params, query }) =>
      listThreads(platform.db, viewer, params.id, query),
  }),
  route({
    method: 'get',
    path: '/comments/{id}/timed',
    summary: `An episode's newest ${MAX_TIMED} comments on a moment, in the order of their moments`,
    access: 'anyone',
    response: z.object({ data: z.array(commentSchema) }),
    handle: async ({ platform, viewer, params }) => ({
      data: await listTimed(platform.db, viewer, params.id),
    }),
  }),
  route({
    method: 'post',
    path: '/comments',
    summary: 'Comment on an episode, or reply to a comment',
    access: 'verified',
    rateLimit: { name: 'comment', hits: 30, windowMs: 10 * MINUTE_MS },
    body: newCommentSchema,
    status: 201,
    response: commentSchema,
    handle: ({ platform, viewer, body }) => addComment(platform.db, viewer, body),
  }),
  route({
    method: 'delete',
    path: '/comments/{id}',
    summary: "Delete a comment, as its author, the program's team or an admin",
    access: 'member',
    handle: ({ platform, viewer, params }) => deleteComment(platform.db, viewer, params.id),
  }),
];
