import type { ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Platform } from '../index.ts';
import type { Log } from '../log.ts';
import type { ProblemDocument } from './problem.ts';

export const REQUEST_ID_HEADER = 'x-request-id';

/** What the front door knows of a request. */
export interface Visit {
  clientAddress: string;
  requestId?: string;
  /** The visitor's connection, for live streams. A call made in process has none. */
  socket?: Socket;
  /** Set where the front door compresses nothing, so that a `Reply` can go straight out. */
  response?: ServerResponse;
  /** The pattern of the route that answered, which the router fills in for the metrics. */
  route?: string;
}

/** A log whose lines name the request. */
export const logOf = (log: Log, { requestId }: Visit): Log => log.child({ request_id: requestId });

/** For a handler that logs errors by itself. */
export const platformFor = (platform: Platform, visit: Visit): Platform => ({
  ...platform,
  log: logOf(platform.log, visit),
});

/** A failure of ours names its request, so that whoever reports it can be matched with the log. */
export async function withRequestId(failure: Response, { requestId }: Visit) {
  if (failure.headers.get('content-type') !== 'application/problem+json') return failure;
  // The answer to HEAD has no body.
  if (!failure.body) return failure;
  const document = (await failure.json()) as ProblemDocument;
  return new Response(JSON.stringify({ ...document, request_id: requestId }), failure);
}
