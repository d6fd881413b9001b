import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { Context } from 'hono';
import { reference } from '../platform/http/fields.ts';
import { pageOf, pageQuery } from '../platform/http/pagination.ts';
import { Problem } from '../platform/http/problem.ts';
import { route, type HttpEnv } from '../platform/http/route.ts';
import { mountOf, programIdOf, STATION } from './addresses.ts';
import { describeAir, listHistory } from './broadcasts.ts';
import type { Switchboard } from './cluster/switchboard.ts';
import { headersOf, play } from './listening.ts';
import { onAirSchema, pastBroadcastSchema } from './schemas.ts';

async function listen(switchboard: Switchboard, http: Context<HttpEnv>, programId: string) {
  const stream = await switchboard.findStream(programId);
  if (!stream) throw new Problem(404, 'Nothing is on air here at the moment.');

  const { relayUrl } = switchboard.platform.config.live;
  if (relayUrl) return http.redirect(relayUrl + mountOf(programId));
  const { socket } = http.env;
  const wishes = { wantsTitles: http.req.header('icy-metadata') === '1' };
  if (!socket || http.req.method === 'HEAD')
    return new Response(null, { headers: headersOf(stream, wishes) });
  play(stream, socket, wishes);
  return RESPONSE_ALREADY_SENT;
}

export const listenerRoutes = (switchboard: Switchboard) => [
  route({
    method: 'get',
    path: '/live',
    summary: 'What is on air',
    access: 'anyone',
    response: onAirSchema,
    handle: ({ platform, viewer }) => describeAir(platform, viewer),
  }),
  route({
    method: 'get',
    path: '/live/history',
    summary: 'Broadcasts that have ended',
    access: 'anyone',
    query: pageQuery.extend({ program_id: reference.optional() }),
    response: pageOf(pastBroadcastSchema),
    handle: ({ platform, viewer, query }) => listHistory(platform, viewer, query),
  }),
  route({
    method: 'get',
    path: '/stream',
    atRoot: true,
    summary: "The station's stream: the scheduled program that is on air, or else the fallback",
    access: 'anyone',
    ignoresLogin: true,
    produces: 'audio/*',
    handle: ({ http }) => listen(switchboard, http, STATION),
  }),
  route({
    method: 'get',
    path: '/stream/{program}',
    atRoot: true,
    summary: "A program's live stream. Send Icy-MetaData: 1 for titles",
    access: 'anyone',
    ignoresLogin: true,
    produces: 'audio/*',
    handle: ({ http, params }) => listen(switchboard, http, programIdOf(params.program)),
  }),
];
