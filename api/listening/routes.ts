import { route } from '../platform/http/route.ts';
import { MINUTE_MS } from '../platform/units.ts';
import { saveChanges } from './changes.ts';
import { findPositions, getListening, listUnfinished } from './queries.ts';
import { changesBody, savedSchema, stateQuery, stateSchema, unfinishedSchema } from './schemas.ts';

const SAVES = { name: 'listening', hits: 600, windowMs: 10 * MINUTE_MS };

export const routes = [
  route({
    method: 'get',
    path: '/listening',
    summary: 'Read your positions, queue and unfinished episodes',
    access: 'member',
    query: stateQuery,
    response: stateSchema,
    handle: ({ platform, viewer, query }) => getListening(platform, viewer, query.since),
  }),
  route({
    method: 'post',
    path: '/listening',
    summary: 'Save positions and changes to your queue; for each episode, the latest holds',
    access: 'member',
    rateLimit: SAVES,
    body: changesBody,
    response: savedSchema,
    async handle({ platform: { db }, viewer, body }) {
      await saveChanges(db, viewer, body);
      const episodeIds = body.positions.map((change) => change.episode_id);
      return { positions: await findPositions(db, viewer, episodeIds) };
    },
  }),
  route({
    method: 'get',
    path: '/listening/unfinished',
    summary: 'List the episodes that you most recently left unfinished',
    access: 'member',
    response: unfinishedSchema,
    handle: async ({ platform, viewer }) => ({ data: await listUnfinished(platform, viewer) }),
  }),
];
