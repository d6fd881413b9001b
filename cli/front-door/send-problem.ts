import type { ServerResponse } from 'node:http';
import type { Problem } from '../../api/platform/http/problem.ts';
import type { Visit } from '../../api/platform/http/visit.ts';

/** A refusal that the front door makes itself, in the API's form. */
export function sendProblem(response: ServerResponse, problem: Problem, { requestId }: Visit) {
  response.writeHead(problem.status, {
    'content-type': 'application/problem+json',
    'cache-control': 'no-store',
    ...problem.extras.headers,
  });
  const request_id = problem.status >= 500 ? requestId : undefined;
  response.end(JSON.stringify({ ...problem.toDocument(), request_id }));
}
