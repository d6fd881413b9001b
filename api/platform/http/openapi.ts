import { z, type RouteConfig } from '@hono/zod-openapi';
import { describeBytes } from '../units.ts';
import { problemSchema } from './problem.ts';
import { fullPath, successStatus, type Access, type Route } from './route.ts';

const WHO: Record<Access, string> = {
  anyone: 'Open to anyone.',
  member: 'For signed-in members.',
  verified: 'For members with a confirmed e-mail address.',
  admin: 'For admins.',
};

function requestBody({ body, file }: Route) {
  if (!body) return undefined;
  const json = { 'application/json': { schema: body } };
  if (!file) return { content: json };

  const description = `At most ${describeBytes(file.maxBytes)}.`;
  const binary = z.string().optional().openapi({ format: 'binary', description });
  const multipart = { 'multipart/form-data': { schema: body.extend({ [file.field]: binary }) } };
  return { content: Object.keys(body.shape).length > 0 ? { ...json, ...multipart } : multipart };
}

function successContent({ response, produces }: Route) {
  if (response) return { 'application/json': { schema: response } };
  return produces ? { [produces]: { schema: z.string() } } : undefined;
}

export function describeRoute(route: Route, tag: string): RouteConfig {
  const params = [...route.path.matchAll(/\{(\w+)\}/g)].map(
    ([, name = '']) => [name, z.string()] as const,
  );
  const signedIn: Record<string, string[]>[] = [{ bearer: [] }, { cookie: [] }];
  return {
    method: route.method,
    path: fullPath(route),
    tags: [tag],
    summary: route.summary,
    description: WHO[route.access],
    security: route.access === 'anyone' ? [{}, ...signedIn] : signedIn,
    request: {
      params: z.object(Object.fromEntries(params)),
      query: route.query,
      body: requestBody(route),
    },
    responses: {
      [successStatus(route)]: { description: 'Success.', content: successContent(route) },
      default: {
        description: 'A refusal, whose `detail` says what to do.',
        content: { 'application/problem+json': { schema: problemSchema } },
      },
    },
  };
}
