import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import type { Config } from '../config.ts';
import { SECOND_MS } from '../units.ts';
import { explain, FetchError, statusError } from './fetch-error.ts';
import { publicLookup, requireAllowed } from './guard.ts';

/** Podcast audio often passes through a chain of counting services. */
const MAX_REDIRECTS = 15;
const SILENCE_MS = 20 * SECOND_MS;
const REDIRECTS = [301, 302, 303, 307, 308];
const PERMANENT = [301, 308];

export interface OpenOptions {
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** Sees each address before it is asked, and may throw. */
  inspect?: (url: URL, isPermanent: boolean) => void;
}

export interface Opened {
  /** Where the answer came from. */
  url: URL;
  /** Where only permanent redirects lead: the address to use from now on. */
  permanentUrl: URL;
  /** A 2xx or 304 answer. Read it to its end, or destroy it. */
  response: IncomingMessage;
}

function send(
  { fetchHosts, siteUrl }: Config,
  url: URL,
  { headers, signal }: OpenOptions,
  body?: Buffer,
) {
  return new Promise<IncomingMessage>((resolve, reject) => {
    let answer: IncomingMessage | undefined;
    const request = (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, {
      method: body ? 'POST' : 'GET',
      headers: { 'user-agent': `Skywave (+${siteUrl})`, accept: '*/*', ...headers },
      // A pooled connection may have been made by other code, without the check.
      agent: false,
      lookup: fetchHosts ? undefined : publicLookup(),
      timeout: SILENCE_MS,
      signal,
    });
    request.on('timeout', () => {
      const silence = `${url.host} sent nothing for ${SILENCE_MS / SECOND_MS} seconds.`;
      (answer ?? request).destroy(new FetchError(silence));
    });
    request.on('response', (response) => resolve((answer = response)));
    // With no listener, a switch of protocol ends the request without an answer or an error.
    request.on('upgrade', (response, socket) => {
      socket.destroy();
      reject(statusError(url, response));
    });
    request.on('error', reject).end(body);
  });
}

/** One request, through the guard. */
export function ask(config: Config, url: URL, options: OpenOptions, body?: Buffer) {
  requireAllowed(url, config.fetchHosts);
  return send(config, url, options, body).catch((error: unknown) => {
    options.signal?.throwIfAborted();
    const fault = explain(url, error);
    if (fault instanceof FetchError) throw fault;
    throw new FetchError(`${url.host} could not be asked (${String(error)}).`);
  });
}

/** The one way to fetch an address that a user gave. Rejects with a FetchError, or when aborted. */
export async function openOutside(
  config: Config,
  address: string,
  options: OpenOptions = {},
): Promise<Opened> {
  let url = URL.parse(address);
  let permanentUrl = url;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops += 1) {
    if (!url || !permanentUrl) {
      const what = hops === 0 ? 'This is not' : 'It redirects to something that is not';
      throw new FetchError(`${what} a web address.`, { isLasting: true });
    }
    const asked: URL = url;
    options.inspect?.(asked, permanentUrl === asked);
    const response = await ask(config, asked, options);
    const { statusCode = 0, headers } = response;
    if (statusCode < 300 || statusCode === 304) return { url: asked, permanentUrl, response };

    response.destroy();
    if (!REDIRECTS.includes(statusCode) || !headers.location) throw statusError(asked, response);
    // Node reads headers as Latin-1, but hosts that do not escape an address send UTF-8.
    url = URL.parse(Buffer.from(headers.location, 'latin1').toString(), asked);
    if (permanentUrl === asked && PERMANENT.includes(statusCode)) permanentUrl = url;
  }
  throw new FetchError(`This address redirects more than ${MAX_REDIRECTS} times.`, {
    isLasting: true,
  });
}
