import { deserialize } from 'node:v8';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import { readBytes } from '../../platform/http/body.ts';
import { notFound, Problem } from '../../platform/http/problem.ts';
import type { HttpEnv } from '../../platform/http/route.ts';
import { hashToken } from '../../platform/secrets.ts';
import { MB } from '../../platform/units.ts';
import type { Desk } from '../desk.ts';
import type { Hub } from '../hub.ts';
import { findStream, play } from '../listening.ts';
import { INTERNAL_PATH, passFor, Unreachable, type Calls } from './holder.ts';
import type { Lease } from './lease.ts';

/** What the holder answers to the site's other processes. It is no part of the public API. */
export function internalApp(hub: Hub, desk: Desk, lease: Lease) {
  const calls: Calls = { ...desk, renewLease: () => lease.renew() };
  const byName = new Map(Object.entries(calls) as [string, (...values: unknown[]) => unknown][]);
  const passHash = hashToken(passFor(hub.platform, lease.id));

  const app = new Hono<HttpEnv>();
  app
    .basePath(INTERNAL_PATH)
    .use(async (http, next) => {
      if (hashToken(http.req.header('authorization') ?? '') !== passHash)
        throw new Problem(401, "This address is for the site's own processes.");
      if (!lease.isHeld) throw new Unreachable({ isGone: false });
      await next();
    })
    .post('/calls/:name', async (http) => {
      const call = byName.get(http.req.param('name'));
      if (!call) throw notFound('call');
      const values = deserialize(await readBytes(http.req.raw, 2 * MB, 'call')) as unknown[];
      return http.json({ answer: await call(...values) });
    })
    .get('/streams/:program/:relay', (http) => {
      const stream = findStream(hub, http.req.param('program'));
      if (!stream || !http.env.socket) throw notFound('stream');
      play(stream, http.env.socket, { wantsTitles: false, relayId: http.req.param('relay') });
      return RESPONSE_ALREADY_SENT;
    });
  return app;
}
