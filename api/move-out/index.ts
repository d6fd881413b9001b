import { requireOwnFeed } from '../feeds/index.ts';
import { route, type Feature } from '../platform/http/route.ts';
import { platformFor } from '../platform/http/visit.ts';
import { sendArchive } from './archive/index.ts';
import { compareWithDestination } from './comparison.ts';
import { endRedirect, getMoveOut, startRedirect } from './redirect.ts';
import {
  comparisonSchema,
  destinationSchema,
  moveOutSchema,
  newRedirectSchema,
} from './schemas.ts';

const routes = [
  route({
    method: 'get',
    path: '/programs/{id}/move-out',
    summary: "Whether a program's feed is locked, and where it redirects",
    access: 'member',
    response: moveOutSchema,
    handle: ({ platform, viewer, params }) => getMoveOut(platform, viewer, params.id),
  }),
  route({
    method: 'post',
    path: '/programs/{id}/move-out/compare',
    summary: "Compare a program's feed with the one at its new host",
    access: 'verified',
    body: destinationSchema,
    response: comparisonSchema,
    async handle({ platform, viewer, params, body, http }) {
      const program = await requireOwnFeed(platform, viewer, params.id);
      return compareWithDestination(platform, viewer, program, body.feed_url, http.req.raw.signal);
    },
  }),
  route({
    method: 'post',
    path: '/programs/{id}/move-out',
    summary: 'Compare the feeds, then answer 301 with the new one',
    access: 'verified',
    body: newRedirectSchema,
    response: moveOutSchema,
    handle: ({ platform, viewer, params, body, http }) =>
      startRedirect(platform, viewer, params.id, body, http.req.raw.signal),
  }),
  route({
    method: 'delete',
    path: '/programs/{id}/move-out',
    summary: 'End the redirect, and serve the feed again',
    access: 'member',
    handle: ({ platform, viewer, params }) => endRedirect(platform, viewer, params.id),
  }),
  route({
    method: 'get',
    path: '/programs/{id}/archive.zip',
    summary: "All of a program's audio, art, chapters and transcripts, with its feed",
    access: 'member',
    produces: 'application/zip',
    handle: ({ platform, viewer, params, http }) =>
      sendArchive(http.req.raw, platformFor(platform, http.env), viewer, params.id),
  }),
];

export const moveOut: Feature = { name: 'Moving out', routes };

export type { Comparison, MoveOut } from './schemas.ts';
