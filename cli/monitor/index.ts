import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Config } from '../../api/platform/config.ts';
import { withDeadline } from '../../api/platform/deadline.ts';
import { Problem } from '../../api/platform/http/problem.ts';
import type { Visit } from '../../api/platform/http/visit.ts';
import { hashToken } from '../../api/platform/secrets.ts';
import { SECOND_MS } from '../../api/platform/units.ts';
import type { Backend } from '../backend.ts';
import { localApi, type ApiLink } from '../front-door/api-link.ts';
import { sendProblem } from '../front-door/send-problem.ts';

const READINESS = '/api/health';
/** Longer than the API waits for its database, so that its own verdict comes first. */
const API_PATIENCE_MS = 3 * SECOND_MS;

export type Probe = (request: IncomingMessage, visit: Visit) => Promise<Answer>;

interface Answer {
  status: number;
  type: string;
  body: string;
}

interface Parts {
  backend?: Backend;
  /** Absent in a process that only runs jobs. */
  api?: ApiLink;
}

const digest = (token: string) => Buffer.from(hashToken(token));

function requireToken({ headers }: IncomingMessage, expected: string) {
  const given = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
  if (timingSafeEqual(digest(given), digest(expected))) return;
  throw new Problem(401, 'Send METRICS_TOKEN as a Bearer token.', {
    headers: { 'www-authenticate': 'Bearer' },
  });
}

/** What each process says of itself, whatever its roles: liveness, readiness and metrics. */
export async function openMonitor({ metricsToken }: Config, { backend, api }: Parts) {
  const link = api ?? (backend && localApi(backend));
  const metrics = metricsToken ? (await import('./metrics.ts')).createMetrics(backend) : undefined;
  let isStopping = false;

  async function askApi(visit: Visit): Promise<Answer> {
    const response = await link?.fetch(READINESS, undefined, visit);
    if (response?.status !== 200 && response?.status !== 503) throw new Error('No verdict');
    const type = response.headers.get('content-type') ?? '';
    return { status: response.status, type, body: await response.text() };
  }

  const probes = new Map<string, Probe>();
  probes.set(`${READINESS}/alive`, () =>
    Promise.resolve({ status: 200, type: 'application/json', body: '{"status":"ok"}' }),
  );
  probes.set(READINESS, async (_request, visit) => {
    if (isStopping) throw new Problem(503, 'This process is stopping.');
    return withDeadline(askApi(visit), API_PATIENCE_MS).catch(() => {
      throw new Problem(503, 'The API cannot be reached.');
    });
  });
  if (metrics && metricsToken) {
    probes.set('/metrics', async (request) => {
      requireToken(request, metricsToken);
      return { status: 200, type: metrics.contentType, body: await metrics.read() };
    });
  }

  return {
    observe: metrics?.observe,
    noteStopping: () => void (isStopping = true),

    /** False if the request is for something else. */
    answer(path: string, request: IncomingMessage, response: ServerResponse, visit: Visit) {
      const probe = probes.get(path);
      if (!probe || (request.method !== 'GET' && request.method !== 'HEAD')) return false;
      visit.route = path;
      probe(request, visit).then(
        ({ status, type, body }) =>
          response
            .writeHead(status, { 'content-type': type, 'cache-control': 'no-store' })
            .end(body),
        (error: unknown) =>
          sendProblem(
            response,
            error instanceof Problem ? error : new Problem(500, String(error)),
            visit,
          ),
      );
      return true;
    },
  };
}

export type Monitor = Awaited<ReturnType<typeof openMonitor>>;
