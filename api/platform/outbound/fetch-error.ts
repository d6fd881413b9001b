import { STATUS_CODES, type IncomingMessage } from 'node:http';
import { SECOND_MS } from '../units.ts';

interface Facts {
  /** Trying again soon will not help. */
  isLasting?: boolean;
  status?: number;
  retryAfterMs?: number;
}

/** An outside address could not be fetched. The message names the cause, for whoever gave it. */
export class FetchError extends Error {
  readonly facts: Facts;

  constructor(message: string, facts: Facts = {}) {
    super(message);
    this.facts = facts;
  }
}

function retryAfterMs(header = ''): number | undefined {
  const ms = /^\d+$/.test(header) ? Number(header) * SECOND_MS : Date.parse(header) - Date.now();
  return ms > 0 ? ms : undefined;
}

const ADVICE: Partial<Record<number, string>> = {
  401: ' It wants a password, and private feeds cannot be listed.',
  403: ' It does not let this server in.',
  404: ' Check the address.',
  410: ' It was removed for good.',
  429: ' It asks for fewer requests.',
};

export function statusError({ host }: URL, { statusCode: status = 0, headers }: IncomingMessage) {
  const name = STATUS_CODES[status] ?? 'an unknown status';
  return new FetchError(`${host} answered ${status} (${name}).${ADVICE[status] ?? ''}`, {
    status,
    isLasting: status < 500 && status !== 408 && status !== 429,
    retryAfterMs: retryAfterMs(headers['retry-after']),
  });
}

const CAUSES: [code: RegExp, cause: string][] = [
  [/^ENOTFOUND$/, 'does not exist. Check the spelling.'],
  [/^EAI_/, 'could not be looked up. This server may be offline.'],
  [/^ECONNREFUSED$/, 'refused the connection.'],
  [/UNREACH$/, 'cannot be reached.'],
  [/^ETIMEDOUT$/, 'did not answer in time.'],
  [/^(ECONNRESET|EPIPE|ERR_STREAM_PREMATURE_CLOSE)$/, 'dropped the connection.'],
  [/CERT|SIGNATURE/, 'has a security certificate that is expired or not trusted.'],
  [/SSL|TLS|^EPROTO$/, 'does not speak https. Try the address with http.'],
  [/^HPE_/, 'did not answer as a web server.'],
  [/^Z_|^ERR__ERROR/, 'sent compressed data that is damaged.'],
];

/** Puts a network failure into words. Any other error is given back as it is. */
export function explain({ host }: URL, error: unknown): unknown {
  const { code = '' } = Object(error) as NodeJS.ErrnoException;
  const cause = CAUSES.find(([pattern]) => pattern.test(code))?.[1];
  return cause ? new FetchError(`${host} ${cause}`) : error;
}
