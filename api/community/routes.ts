import { userSchema } from '../accounts/index.ts';
import { pageOf, pageQuery } from '../platform/http/pagination.ts';
import { route } from '../platform/http/route.ts';
import { HOUR_MS } from '../platform/units.ts';
import { getProgram } from '../programs/index.ts';
import { listBlocked } from './blocks.ts';
import { listFollowers } from './follow-lists.ts';
import { like, listLikers, unlike } from './likes.ts';
import { addRelation, getRelation, removeRelation } from './relations.ts';
import { likeBody, likeSchema, relationBody, relationSchema } from './schemas.ts';

const LIKES = [
  { path: '/like', summary: 'Like an episode', change: like },
  { path: '/unlike', summary: 'Take a like back', change: unlike },
];

export const routes = [
  ...LIKES.map(({ path, summary, change }) =>
    route({
      method: 'post',
      path,
      summary,
      access: 'member',
      body: likeBody,
      response: likeSchema,
      handle: ({ platform, viewer, body }) => change(platform.db, viewer, body.episode_id),
    }),
  ),
  route({
    method: 'get',
    path: '/episodes/{id}/likes',
    summary: 'Who likes an episode',
    access: 'anyone',
    query: pageQuery,
    response: pageOf(userSchema),
    handle: ({ platform, viewer, params, query }) =>
      listLikers(platform.db, viewer, params.id, query),
  }),
  route({
    method: 'get',
    path: '/relation',
    summary: 'Whether I follow or block a member or program',
    access: 'member',
    query: relationBody.omit({ relation_type: true }),
    response: relationSchema,
    handle: ({ platform, viewer, query }) => getRelation(platform.db, viewer, query),
  }),
  route({
    method: 'post',
    path: '/relation',
    summary: 'Follow a member or program, or block a member',
    access: 'member',
    rateLimit: { name: 'relation', hits: 200, windowMs: HOUR_MS },
    body: relationBody,
    response: relationSchema,
    handle: ({ platform, viewer, body }) => addRelation(platform.db, viewer, body),
  }),
  route({
    method: 'post',
    path: '/relation/remove',
    summary: 'Stop following or blocking',
    access: 'member',
    body: relationBody,
    response: relationSchema,
    handle: ({ platform, viewer, body }) => removeRelation(platform.db, viewer, body),
  }),
  route({
    method: 'get',
    path: '/programs/{id}/followers',
    summary: "A program's followers",
    access: 'anyone',
    query: pageQuery,
    response: pageOf(userSchema),
    async handle({ platform, viewer, params, query }) {
      const { id } = await getProgram(platform, viewer, params.id);
      return listFollowers(platform.db, { program_id: id }, query);
    },
  }),
  route({
    method: 'get',
    path: '/user/blocks',
    summary: 'The members that I have blocked',
    access: 'member',
    query: pageQuery,
    response: pageOf(userSchema),
    handle: ({ platform, viewer, query }) => listBlocked(platform.db, viewer, query),
  }),
];
