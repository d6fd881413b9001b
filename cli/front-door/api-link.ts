import { request as httpRequest, type IncomingMessage, type ServerResponse } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { pipeline } from 'node:stream';
import { getRequestListener } from '@hono/node-server';
import { Problem } from '../../api/platform/http/problem.ts';
import type { Log } from '../../api/platform/log.ts';
import { SECOND_MS } from '../../api/platform/units.ts';
import type { Backend } from '../backend.ts';

/** The way to the API, whether it is in this process or at `API_URL`. */
export interface ApiLink {
  /** Hands over a visitor's own request. */
  serve(request: IncomingMessage, response: ServerResponse, clientAddress: string): void;
  /** Makes a call for a page that is being rendered for this visitor. */
  fetch(path: string, init: RequestInit | undefined, clientAddress: string): Promise<Response>;
}

export function localApi({ app }: Backend): ApiLink {
  const addresses = new WeakMap<object, string>();
  const listener = getRequestListener(
    (request, { incoming }) =>
      app.fetch(request, { clientAddress: addresses.get(incoming) ?? '', socket: incoming.socket }),
    // Astro shares this process, and needs the real Request and Response.
    { overrideGlobalObjects: false },
  );
  return {
    serve(request, response, clientAddress) {
      addresses.set(request, clientAddress);
      void listener(request, response);
    },
    fetch: async (path, init, clientAddress) => app.request(path, init, { clientAddress }),
  };
}

const PAGE_CALL_TIMEOUT_MS = 15 * SECOND_MS;
const HOP_BY_HOP = ['connection', 'keep-alive', 'host', 'upgrade', 'expect', 'te'];

const endToEnd = ({ headers }: IncomingMessage) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.includes(name)));

export function remoteApi(apiUrl: string, log: Log): ApiLink {
  const send = apiUrl.startsWith('https:') ? httpsRequest : httpRequest;
  return {
    serve(request, response, clientAddress) {
      const headers = { ...endToEnd(request), 'x-forwarded-for': clientAddress };
      const upstream = send(
        apiUrl,
        { path: request.url, method: request.method, headers },
        (answer) => {
          response.writeHead(answer.statusCode ?? 502, endToEnd(answer));
          pipeline(answer, response, () => undefined);
        },
      );
      upstream.on('error', (error) => {
        if (response.headersSent || response.destroyed) return;
        log.error(`The API at API_URL cannot be reached: ${error.message}`);
        const problem = new Problem(502, 'The API cannot be reached. Try again in a moment.');
        response.writeHead(502, {
          'content-type': 'application/problem+json',
          connection: 'close',
        });
        response.end(JSON.stringify(problem.toDocument()));
      });
      response.on('close', () => upstream.destroy());
      request.pipe(upstream);
    },

    fetch(path, init, clientAddress) {
      const headers = new Headers(init?.headers);
      headers.set('x-forwarded-for', clientAddress);
      const signal = AbortSignal.timeout(PAGE_CALL_TIMEOUT_MS);
      return fetch(apiUrl + path, { ...init, headers, signal, redirect: 'manual' });
    },
  };
}
