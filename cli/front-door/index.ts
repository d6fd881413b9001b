import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { constants } from 'node:zlib';
import compression from 'compression';
import proxyAddress from 'proxy-addr';
import type { Config } from '../../api/platform/config.ts';
import type { Log } from '../../api/platform/log.ts';
import type { ApiLink } from './api-link.ts';
import type { Pages } from './pages.ts';

const API_PATHS =
  /^\/(api\/|media\/|stream(\/|$)|programs\/[^/]+\/(feed\.xml|schedule\.ics)$|sitemap\.xml$)/;

type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

/** Queries and the last part of a mailed link may hold tokens, so the log gets neither. */
export const loggablePath = (path: string) =>
  path.replace(/^(\/+(?:api\/)?(?:reset-password|invitations|verify-podcast)\/).*/i, '$1…');

interface Parts {
  config: Config;
  log: Log;
  api: ApiLink;
  /** Absent in a process that serves only the API. */
  pages?: Pages;
}

/** The one port: sends each request to the API or the pages, and does what both need. */
export function frontDoor({ config, log, api, pages }: Parts): RequestListener {
  const isTrustedProxy = proxyAddress.compile(config.trustedProxies);
  const compress = compression({
    brotli: { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } },
  }) as Middleware;

  return (request, response) => {
    const startedAt = performance.now();
    const path = request.url?.split('?', 1)[0] ?? '/';
    response.on('close', () => {
      const ms = Math.round(performance.now() - startedAt);
      log.http({
        method: request.method,
        path: loggablePath(path),
        status: response.statusCode,
        ms,
      });
    });
    response.setHeader('x-content-type-options', 'nosniff');
    response.setHeader('referrer-policy', 'same-origin');

    // A socket that has already closed has no address.
    const clientAddress = (proxyAddress(request, isTrustedProxy) as string | undefined) ?? '';
    compress(request, response, () => {
      if (!pages || API_PATHS.test(path)) return api.serve(request, response, clientAddress);
      pages(request, response, {
        fetchApi: (apiPath, init) => api.fetch(apiPath, init, clientAddress),
      });
    });
  };
}
