import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { Context } from 'hono';
import { isForeignKeyFault } from '../database/dialect.ts';
import type { Platform } from '../index.ts';
import { spendAttempt } from '../rate-limits.ts';
import { MINUTE_MS } from '../units.ts';
import { isMultipart, readFields, readMultipart, type RequestBody } from './body.ts';
import { CSRF_FIELD, CSRF_HEADER, readCredentials, requireCsrfToken } from './credentials.ts';
import { Problem } from './problem.ts';
import { Reply } from './reply.ts';
import { successStatus, type Access, type HttpEnv, type Route, type Viewer } from './route.ts';
import { validate } from './validation.ts';
import { logOf, type Visit } from './visit.ts';

export type Authenticate = (platform: Platform, token: string) => Promise<Viewer | null>;

const WRITES = { name: 'write', hits: 600, windowMs: 10 * MINUTE_MS };

function requireAccess(access: Access, viewer: Viewer | null) {
  if (access === 'anyone') return;
  if (!viewer) {
    throw new Problem(401, 'Sign in to do this.', { headers: { 'www-authenticate': 'Bearer' } });
  }
  if (access === 'verified' && !viewer.verified) {
    throw new Problem(403, 'Confirm your e-mail address before you publish or comment.');
  }
  if (access === 'admin' && viewer.role !== 'admin') {
    throw new Problem(403, 'Only an admin can do this.');
  }
}

function send(reply: Reply, { log }: Platform, visit: Visit) {
  if (!visit.response) return reply.toResponse(visit.socket);
  reply
    .writeTo(visit.response)
    .catch((err: unknown) => logOf(log, visit).error({ err }, 'A file broke off'));
  return RESPONSE_ALREADY_SENT;
}

/** Takes a request through who, CSRF, body and validation to its route's handler. */
export async function dispatch(
  route: Route,
  http: Context<HttpEnv>,
  platform: Platform,
  authenticate: Authenticate,
): Promise<Response> {
  const credentials = route.ignoresLogin ? undefined : readCredentials(http);
  const viewer = credentials ? await authenticate(platform, credentials.token) : null;
  requireAccess(route.access, viewer);

  const isWrite = route.method !== 'get' && route.method !== 'head';
  const needsCsrf = isWrite && credentials?.source !== 'bearer' && (viewer ?? route.csrfForGuests);
  const csrfHeader = http.req.header(CSRF_HEADER);
  if (needsCsrf && csrfHeader) requireCsrfToken(http, csrfHeader);

  const request = http.req.raw;
  await using scratchFile = isMultipart(request) ? platform.scratch.file() : undefined;
  let received: RequestBody = { fields: {} };
  if (route.body || (needsCsrf && !csrfHeader && route.method === 'post')) {
    received = scratchFile
      ? await readMultipart(request, { platform, viewer, rule: route.file, path: scratchFile.path })
      : await readFields(request);
  }
  if (needsCsrf && !csrfHeader)
    requireCsrfToken(http, Reflect.get(Object(received.fields) as object, CSRF_FIELD));

  // After the CSRF check, so that another site cannot use up a member's attempts.
  if (isWrite && viewer?.role === 'user' && route.rateLimit !== false) {
    await spendAttempt(platform, route.rateLimit ?? WRITES, viewer.id);
  }

  const query = Object.entries(http.req.query()).filter(([, value]) => value !== '');
  const call = {
    platform,
    viewer,
    clientAddress: http.env.clientAddress,
    params: http.req.param(),
    query: route.query ? validate(route.query, Object.fromEntries(query)) : {},
    body: route.body ? validate(route.body, received.fields) : {},
    file: received.file,
    http,
  };
  let result;
  try {
    result = await route.handle(call);
  } catch (error) {
    // The account may have been deleted while its request was on the way.
    if (credentials && isForeignKeyFault(error)) {
      requireAccess(route.access, await authenticate(platform, credentials.token));
    }
    throw error;
  }
  if (result instanceof Reply) return send(result, platform, http.env);
  if (result instanceof Response) return result;

  const status = successStatus(route);
  http.header('cache-control', 'no-store');
  return status === 204 || !route.response ? http.body(null, status) : http.json(result, status);
}
