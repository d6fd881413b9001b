import { createHash } from 'node:crypto';
import http, { type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf } from '../../cause.ts';
import { Problem } from '../../http/problem.ts';
import type { Log } from '../../log.ts';
import { Denial } from '../../outage.ts';
import { SECOND_MS } from '../../units.ts';
import type { BucketSettings } from '../settings.ts';
import { pathOf, sign, type Query } from './signing.ts';
import { parseXml, type Xml } from './xml.ts';

const SILENCE_MS = 20 * SECOND_MS;
const RETRY_WAITS_MS = [100, 400];

export interface Call {
  method: 'GET' | 'HEAD' | 'PUT' | 'POST' | 'DELETE';
  key?: string;
  query?: Query;
  headers?: Record<string, string>;
  body?: Buffer[];
}

class Refusal extends Error {
  readonly status: number;
  readonly code: string;

  /** Only the code is kept, since some stores repeat the access key in their message. */
  constructor(status: number, answer: Xml) {
    const code = /^\w{1,60}$/.exec(answer.text('Code'))?.[0] ?? `status ${status}`;
    super(`The store answered with ${code}`);
    this.status = status;
    this.code = code;
  }
}

class Silence extends Error {}

const isMissingKey = (error: unknown) =>
  error instanceof Refusal && ['NoSuchKey', 'status 404'].includes(error.code);

/** S3 reports a stalled upload as a 400. */
const isFinal = (error: unknown): error is Refusal =>
  error instanceof Refusal &&
  error.status < 500 &&
  error.status !== 429 &&
  error.code !== 'RequestTimeout';

function send(settings: BucketSettings, { method, key, query, headers, body = [] }: Call) {
  const endpoint = new URL(settings.endpoint);
  const path = pathOf(settings, key, query);
  const hash = body.reduce((sum, chunk) => sum.update(chunk), createHash('sha256'));
  const signed = sign(settings, {
    host: endpoint.host,
    method,
    path,
    headers: { ...headers, 'X-Amz-Content-Sha256': hash.digest('hex') },
  });

  return new Promise<IncomingMessage>((resolve, reject) => {
    const options = { method, path, headers: signed.headers, timeout: SILENCE_MS };
    const request = (endpoint.protocol === 'https:' ? https : http).request(endpoint, options);
    request.on('response', resolve).on('error', reject);
    request.on('timeout', () => request.destroy(new Silence('The store did not answer in time')));
    if (method === 'PUT' || method === 'POST') {
      request.setHeader(
        'content-length',
        body.reduce((sum, { length }) => sum + length, 0),
      );
    }
    for (const chunk of body) request.write(chunk);
    request.end();
  });
}

/** Signed calls to one bucket. They fail with `ENOENT` for a missing key, and else with a 503. */
export function bucketClient(settings: BucketSettings, log?: Log) {
  function failure({ method, key }: Call, cause: unknown) {
    const problem = isFinal(cause)
      ? new Denial(
          `The media store refused the request (${cause.code}). The admin should check its settings.`,
        )
      : new Problem(503, 'The media store is not available. Try again in a moment.');
    const err = Object.assign(problem, { cause });
    log?.error({ method, key, cause: causeOf(cause), err }, 'The media store at S3_URL failed');
    return err;
  }

  async function attempt<Result>(
    call: Call,
    take: (response: IncomingMessage) => Result | Promise<Result>,
    [waitMs, ...laterWaits] = RETRY_WAITS_MS,
  ): Promise<Result> {
    try {
      const response = await send(settings, call);
      const { statusCode = 500 } = response;
      if (statusCode >= 300) throw new Refusal(statusCode, parseXml(await text(response)));
      return await take(response);
    } catch (error) {
      if (call.key !== undefined && call.method !== 'PUT' && isMissingKey(error)) {
        throw Object.assign(new Error(`ENOENT: ${call.key} is not stored`), { code: 'ENOENT' });
      }
      if (!waitMs || isFinal(error) || error instanceof Silence) throw failure(call, error);
      await sleep(waitMs);
      return attempt(call, take, laterWaits);
    }
  }

  return {
    failure,
    open: (call: Call) => attempt(call, (response) => response),
    ask: (call: Call) =>
      attempt<{ xml: Xml; headers: IncomingHttpHeaders }>(call, async (response) => {
        const xml = parseXml(await text(response));
        // A store that has begun a slow answer can report its failure only in the body.
        if (xml.all('Error').length > 0) throw new Refusal(500, xml);
        return { xml, headers: response.headers };
      }),
  };
}

export type BucketClient = ReturnType<typeof bucketClient>;
