// What a member's page shows. Each call is about `user_id`, or else about the caller.
import { requireNamedMember, userSchema } from '../accounts/index.ts';
import { episodeSchema, listEpisodes, listEpisodesBy } from '../episodes/index.ts';
import { pageOf } from '../platform/http/pagination.ts';
import { route } from '../platform/http/route.ts';
import { listFollowers, listFollowing } from './follow-lists.ts';
import { listLikedEpisodes } from './likes.ts';
import { followingQuery, followingSchema, memberQuery, statsSchema } from './schemas.ts';
import { statsOf } from './stats.ts';

export const memberRoutes = [
  route({
    method: 'get',
    path: '/followers',
    summary: "A member's followers",
    access: 'anyone',
    query: memberQuery,
    response: pageOf(userSchema),
    async handle({ platform: { db }, viewer, query }) {
      const { id } = await requireNamedMember(db, viewer, query);
      return listFollowers(db, { user_id: id }, query);
    },
  }),
  route({
    method: 'get',
    path: '/following',
    summary: 'The members and programs that a member follows',
    access: 'anyone',
    query: followingQuery,
    response: pageOf(followingSchema),
    async handle({ platform, viewer, query }) {
      const { id } = await requireNamedMember(platform.db, viewer, query);
      return listFollowing(platform, viewer, id, query);
    },
  }),
  route({
    method: 'get',
    path: '/user/stats',
    summary: "A member's public numbers",
    access: 'anyone',
    query: memberQuery.pick({ user_id: true }),
    response: statsSchema,
    handle: async ({ platform: { db }, viewer, query }) =>
      statsOf(db, await requireNamedMember(db, viewer, query)),
  }),
  route({
    method: 'get',
    path: '/user/liked_episodes',
    summary: 'The episodes that a member likes, the latest like first',
    access: 'anyone',
    query: memberQuery,
    response: pageOf(episodeSchema),
    async handle({ platform, viewer, query }) {
      const { id } = await requireNamedMember(platform.db, viewer, query);
      return listLikedEpisodes(platform, viewer, id, query);
    },
  }),
  route({
    method: 'get',
    path: '/user/recent_episodes',
    summary: "A member's newest public episodes",
    access: 'anyone',
    query: memberQuery,
    response: pageOf(episodeSchema),
    async handle({ platform, viewer, query }) {
      const { id } = await requireNamedMember(platform.db, viewer, query);
      return listEpisodes(platform, viewer, { ...query, user_id: id });
    },
  }),
  route({
    method: 'get',
    path: '/user/episodes',
    summary: "A member's episodes, with the drafts and scheduled ones that the caller may see",
    access: 'anyone',
    query: memberQuery,
    response: pageOf(episodeSchema),
    async handle({ platform, viewer, query }) {
      const { id } = await requireNamedMember(platform.db, viewer, query);
      return listEpisodesBy(platform, viewer, id, query);
    },
  }),
];
