import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import compression from 'compression';
import type { Config } from '../../api/platform/config.ts';
import { Problem } from '../../api/platform/http/problem.ts';
import { BROTLI } from '../../api/platform/http/ready-document.ts';
import { REQUEST_ID_HEADER, type Visit } from '../../api/platform/http/visit.ts';
import type { Log } from '../../api/platform/log.ts';
import { SECOND_MS } from '../../api/platform/units.ts';
import type { Monitor } from '../monitor/index.ts';
import type { ApiLink } from './api-link.ts';
import { loggablePath } from './loggable-path.ts';
import { createPageCache } from './page-cache.ts';
import type { PageLocals, Pages } from './pages.ts';
import { securityHeaders } from './security-headers.ts';
import { sendProblem } from './send-problem.ts';
import { limitUnreadBody } from './unread-body.ts';
import { createReception } from './visits.ts';

const API_PATHS =
  /^\/(api\/|media\/|stream(\/|$)|programs\/[^/]+\/(feed\.xml|schedule\.ics)$|sitemap\.xml$)/;

/** Audio and pictures, and feeds, which are kept compressed. A transcript is none of them. */
const SENT_AS_THEY_ARE = /^\/(media\/(?![^/]+\/files\/)|programs\/[^/]+\/feed\.xml$|sitemap\.xml$)/;

type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

interface Parts {
  config: Config;
  log: Log;
  api: ApiLink;
  /** Absent in a process that serves only the API. */
  pages?: Pages;
  monitor?: Monitor;
}

/** What neither the API nor Astro can even turn into a Request. */
function refusalOf({ method }: IncomingMessage, path: string) {
  if (method === 'TRACE') return new Problem(405, 'No address takes this method.');
  if (!path.startsWith('/')) return new Problem(400, 'Ask for a path that starts with a slash.');
  return undefined;
}

/** The one port: sends each request to the API or the pages, and does what both need. */
export function frontDoor({ config, log, api, pages, monitor }: Parts): RequestListener {
  const receive = createReception(config);
  const headersFor = securityHeaders(config);
  const compress = compression({ brotli: BROTLI }) as Middleware;
  const pageCache = createPageCache(() => api.siteVersion());

  const localsOf = (
    request: IncomingMessage,
    visit: Visit & { requestId: string },
  ): PageLocals => ({
    fetchApi: (path, init) => api.fetch(path, init, visit),
    visit,
    keepPage: (page, validity) => pageCache.keep(request, visit, page, validity),
    logError: (err, message) => log.error({ request_id: visit.requestId, err }, message),
  });

  return (request, response) => {
    const startedAt = performance.now();
    const { method = 'GET', url = '/' } = request;
    const path = url.split('?', 1)[0] ?? '/';
    const isForApi = !pages || API_PATHS.test(path);
    const visit = receive(request);
    const refusal = refusalOf(request, path);

    response.on('close', () => {
      const ms = performance.now() - startedAt;
      const status = response.statusCode;
      monitor?.observe?.(
        method,
        visit.route ?? (isForApi ? 'api' : 'static'),
        status,
        ms / SECOND_MS,
      );
      if (!log.isLevelEnabled('http')) return;
      // Queries may hold tokens, and a whole address a password, so the log gets neither.
      const logged = path.startsWith('/') ? loggablePath(path) : '…';
      log.http({ request_id: visit.requestId, method, path: logged, status, ms: Math.round(ms) });
    });
    response.setHeader(REQUEST_ID_HEADER, visit.requestId);
    for (const [name, value] of headersFor(path, isForApi)) response.setHeader(name, value);
    limitUnreadBody(request, response);

    if (refusal) return sendProblem(response, refusal, visit);
    if (monitor?.answer(path, request, response, visit)) return;
    if (SENT_AS_THEY_ARE.test(path))
      return api.serve(request, response, Object.assign(visit, { response }));
    if (isForApi) return compress(request, response, () => api.serve(request, response, visit));

    const render = () =>
      compress(request, response, () => pages(request, response, localsOf(request, visit)));
    if (!pageCache.mayAnswer(request)) return render();
    pageCache.answer(request, response, visit).then(
      (isAnswered) => isAnswered || render(),
      (err: unknown) => {
        log.error({ request_id: visit.requestId, err }, 'A cached page failed');
        response.destroy();
      },
    );
  };
}
