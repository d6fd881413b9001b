import { request as httpRequest, type IncomingMessage, type ServerResponse } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { pipeline } from 'node:stream';
import { getRequestListener } from '@hono/node-server';
import { Problem } from '../../api/platform/http/problem.ts';
import { REQUEST_ID_HEADER, type Visit } from '../../api/platform/http/visit.ts';
import type { Log } from '../../api/platform/log.ts';
import { shareReads } from '../../api/platform/shared-read.ts';
import { SECOND_MS } from '../../api/platform/units.ts';
import { pageVersionOf, type Site } from '../../api/site/index.ts';
import type { Backend } from '../backend.ts';
import { sendProblem } from './send-problem.ts';

export type SiteVersion = Pick<Site, 'url' | 'content_version'>;

/** The way to the API, whether it is in this process or at `API_URL`. */
export interface ApiLink {
  /** Hands over a visitor's own request. */
  serve(request: IncomingMessage, response: ServerResponse, visit: Visit): void;
  /** Makes a call for a page that is being rendered for this visitor. */
  fetch(path: string, init: RequestInit | undefined, visit: Visit): Promise<Response>;
  /** As it is now, or later. */
  siteVersion(): Promise<SiteVersion>;
}

export function localApi({ app, platform }: Backend): ApiLink {
  const visits = new WeakMap<object, Visit>();
  const listener = getRequestListener(
    (request, { incoming }) => app.fetch(request, visits.get(incoming)),
    // Astro shares this process, and needs the real Request and Response.
    { overrideGlobalObjects: false },
  );
  return {
    serve(request, response, visit) {
      visits.set(request, visit);
      void listener(request, response);
    },
    fetch: async (path, init, { clientAddress, requestId }) =>
      app.request(path, init, { clientAddress, requestId }),
    siteVersion: async () => ({
      url: platform.config.siteUrl,
      content_version: pageVersionOf(await platform.content.versions()),
    }),
  };
}

const READ_TIMEOUT_MS = 15 * SECOND_MS;
/** A form may make the API read another host's feed. This is just short of the port's idle limit. */
const WRITE_TIMEOUT_MS = 110 * SECOND_MS;
const HOP_BY_HOP = ['connection', 'keep-alive', 'host', 'upgrade', 'expect', 'te'];

const endToEnd = ({ headers }: IncomingMessage) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.includes(name)));

const onBehalfOf = ({ clientAddress, requestId = '' }: Visit) => ({
  'x-forwarded-for': clientAddress,
  [REQUEST_ID_HEADER]: requestId,
});

export function remoteApi(apiUrl: string, log: Log): ApiLink {
  const send = apiUrl.startsWith('https:') ? httpsRequest : httpRequest;
  return {
    serve(request, response, visit) {
      const headers = { ...endToEnd(request), ...onBehalfOf(visit) };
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
        log.error(
          { request_id: visit.requestId },
          `The API at API_URL cannot be reached: ${error.message}`,
        );
        const problem = new Problem(502, 'The API cannot be reached. Try again in a moment.', {
          headers: { connection: 'close' },
        });
        sendProblem(response, problem, visit);
      });
      response.on('close', () => upstream.destroy());
      request.pipe(upstream);
    },

    siteVersion: shareReads(async () => {
      const answer = await fetch(`${apiUrl}/api/site`, {
        signal: AbortSignal.timeout(READ_TIMEOUT_MS),
      });
      // A refusal has no version, so no cached page matches it.
      return (await answer.json()) as SiteVersion;
    }),

    fetch(path, init, visit) {
      const headers = new Headers(init?.headers);
      for (const [name, value] of Object.entries(onBehalfOf(visit))) headers.set(name, value);
      const isRead = ['GET', 'HEAD'].includes(init?.method?.toUpperCase() ?? 'GET');
      const signal = AbortSignal.timeout(isRead ? READ_TIMEOUT_MS : WRITE_TIMEOUT_MS);
      return fetch(apiUrl + path, { ...init, headers, signal, redirect: 'manual' });
    },
  };
}
