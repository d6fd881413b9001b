// The front door on a loopback port, for what only shows over a real connection.
import { once } from 'node:events';
import { createServer, request, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { localApi, remoteApi } from '../../cli/front-door/api-link.ts';
import { frontDoor } from '../../cli/front-door/index.ts';
import type { Pages } from '../../cli/front-door/pages.ts';
import { createCaller } from './api-caller.ts';
import type { Site } from './api.ts';

/** The API in the site's own process, and behind `API_URL`. */
export const API_LINKS = ['local', 'remote'] as const;

export async function serveOnLoopback(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(async () => {
    server.close().closeAllConnections();
    await once(server, 'close');
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function openFrontDoor(
  site: Site,
  { link = 'local', pages }: { link?: (typeof API_LINKS)[number]; pages?: Pages } = {},
) {
  const { config, log } = site.platform;
  let api = localApi(site);
  if (link === 'remote') {
    const trusting = { ...config, trustedProxies: ['loopback'] };
    api = remoteApi(await serveOnLoopback(frontDoor({ config: trusting, log, api })), log);
  }
  const url = await serveOnLoopback(frontDoor({ config, log, api, pages }));
  const send = (path: string, init: RequestInit) =>
    fetch(url + path, { ...init, redirect: 'manual' });

  return {
    url,
    guest: createCaller(send),
    as: ({ token }: { token: string }) => createCaller(send, { token }),

    /** A request whose body the test writes, holds back or drops. */
    begin(method: string, path: string, headers: Record<string, string | number>) {
      const outgoing = request(url + path, { method, headers });
      outgoing.on('error', () => undefined).flushHeaders();
      onTestFinished(() => void outgoing.destroy());
      const responding = once(outgoing, 'response');
      responding.catch(() => undefined);
      async function refusal() {
        const [incoming] = await responding;
        return { status: incoming.statusCode, body: await json(incoming) };
      }
      return Object.assign(outgoing, { refusal });
    },
  };
}
