import { z } from '@hono/zod-openapi';
import { route } from '../../platform/http/route.ts';
import { claimOfferSchema, claimSchema, feedBody, grantSchema } from '../schemas.ts';
import { claimFeed, claimPodcast, openClaims, presentClaim, requireOwnClaim } from './claims.ts';
import { describeLink, proveByCode, proveByLink } from './proof.ts';

export const claimRoutes = [
  route({
    method: 'post',
    path: '/podcasts/{id}/manage',
    summary:
      "Claim a podcast: gives a code, and mails a link if the feed names its owner's address",
    access: 'verified',
    status: 201,
    response: claimSchema,
    handle: ({ platform, viewer, params }) => claimPodcast(platform, viewer, params.id),
  }),
  route({
    method: 'post',
    path: '/podcast-claims',
    summary:
      'Claim a feed by its address. One that is not listed is listed once the claim is proved',
    access: 'verified',
    body: feedBody,
    status: 201,
    response: claimSchema,
    handle: ({ platform, viewer, body }) => claimFeed(platform, viewer, body.feed_url),
  }),
  route({
    method: 'get',
    path: '/podcast-claims',
    summary: 'My open claims',
    access: 'member',
    response: z.object({ data: z.array(claimSchema) }),
    async handle({ platform, viewer }) {
      const mine = openClaims(platform.db).where('user_id', '=', viewer.id).orderBy('id', 'desc');
      return { data: (await mine.execute()).map(presentClaim) };
    },
  }),
  route({
    method: 'post',
    path: '/podcast-claims/{id}/check',
    summary: "Look for my claim's code in the feed, and become the owner if it is there",
    access: 'verified',
    response: grantSchema,
    handle: ({ platform, viewer, params }) => proveByCode(platform, viewer, params.id),
  }),
  route({
    method: 'delete',
    path: '/podcast-claims/{id}',
    summary: 'Withdraw my claim',
    access: 'member',
    async handle({ platform: { db }, viewer, params }) {
      const { id } = await requireOwnClaim(db, viewer, params.id);
      await db.deleteFrom('podcast_claims').where('id', '=', id).execute();
    },
  }),
  route({
    method: 'get',
    path: '/verify-podcast/{token}',
    summary: 'What a mailed link would confirm. It changes nothing',
    access: 'anyone',
    response: claimOfferSchema,
    handle: ({ platform, params }) => describeLink(platform.db, params.token),
  }),
  route({
    method: 'post',
    path: '/verify-podcast/{token}',
    summary: 'Confirm a mailed link, which makes the member who asked the owner',
    access: 'anyone',
    response: grantSchema,
    handle: ({ platform, params }) => proveByLink(platform, params.token),
  }),
];
