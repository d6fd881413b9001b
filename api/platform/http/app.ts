import { OpenAPIHono } from '@hono/zod-openapi';
import type { Platform } from '../index.ts';
import { passingProblem } from '../outage.ts';
import { AUTH_COOKIE } from './credentials.ts';
import { dispatch, type Authenticate } from './dispatch.ts';
import { describeRoute } from './openapi.ts';
import { notFound, Problem } from './problem.ts';
import { fullPath, type Feature, type HttpEnv } from './route.ts';
import { logOf, withRequestId } from './visit.ts';

export function createApp(platform: Platform, features: Feature[], authenticate: Authenticate) {
  const app = new OpenAPIHono<HttpEnv>();
  const registry = app.openAPIRegistry;

  app.use(async (http, next) => {
    // No id contains a NUL, and PostgreSQL fails a query that looks for one.
    if (http.req.url.includes('%00')) return http.notFound();
    await next();
    if (http.res.status >= 500) http.res = await withRequestId(http.res, http.env);
    return undefined;
  });

  for (const { name, routes } of features) {
    for (const route of routes) {
      registry.registerPath(describeRoute(route, name));
      // Hono hands HEAD requests to GET handlers.
      const method = route.method === 'head' ? 'get' : route.method;
      const pattern = fullPath(route);
      app.on(method, pattern.replace(/\{(\w+)\}/g, ':$1'), (http) => {
        http.env.route = pattern;
        return dispatch(route, http, platform, authenticate);
      });
    }
  }

  registry.registerComponent('securitySchemes', 'bearer', { type: 'http', scheme: 'bearer' });
  registry.registerComponent('securitySchemes', 'cookie', {
    type: 'apiKey',
    in: 'cookie',
    name: AUTH_COOKIE,
    description: 'Writes also echo the XSRF-TOKEN cookie in the X-XSRF-TOKEN header.',
  });
  let document: object | undefined;
  app.get('/api/openapi.json', (http) => {
    document ??= app.getOpenAPI31Document({
      openapi: '3.1.0',
      info: { title: 'Skywave API', version: '1' },
      servers: [{ url: platform.config.siteUrl }],
    });
    return http.json(document);
  });

  app.notFound(() => notFound('address').toResponse());
  app.onError((err, http) => {
    if (err instanceof Problem) return err.toResponse();
    if (!http.req.raw.signal.aborted)
      logOf(platform.log, http.env).error({ err }, 'A request failed');
    const problem =
      passingProblem(err) ??
      new Problem(500, 'Something went wrong on our side. Try again in a moment.');
    return problem.toResponse();
  });
  return app;
}
