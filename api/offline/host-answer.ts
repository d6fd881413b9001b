import type { IncomingMessage } from 'node:http';
import type { Config } from '../platform/config.ts';
import { Problem } from '../platform/http/problem.ts';
import { explain } from '../platform/outbound/fetch-error.ts';
import { openOutside } from '../platform/outbound/open.ts';
import { audioTypeOf, HEAD_BYTES } from './audio-type.ts';

/** Where an answer's bytes lie in the file. */
function placeOf({ statusCode, headers }: IncomingMessage) {
  if (statusCode === 200) return { start: 0, totalBytes: Number(headers['content-length']) };
  const [, start, end = '', total = ''] =
    /^bytes[ =](\d+)-(\d+)\/(\d+|\*)$/i.exec(headers['content-range'] ?? '') ?? [];
  if (statusCode !== 206 || !start)
    throw new Problem(502, "This episode's host answered with no usable part of the file.");
  return {
    start: Number(start),
    totalBytes: Number(total),
    range: `bytes ${start}-${end}/${total}`,
  };
}

/** Asks the host, and reads far enough to tell what kind of file it sends. */
export async function askHost(
  config: Config,
  address: string,
  headers: Record<string, string>,
  signal: AbortSignal,
) {
  const { url, response } = await openOutside(config, address, {
    headers: { 'accept-encoding': 'identity', ...headers },
    signal,
  });
  const place = placeOf(response);
  const rest = response[Symbol.asyncIterator]() as AsyncIterator<Buffer, undefined>;
  let head = Buffer.alloc(0);
  while (head.length < HEAD_BYTES) {
    const { value } = await rest.next().catch((error: unknown) => {
      throw explain(url, error);
    });
    if (!value) break;
    head = Buffer.concat([head, value]);
  }
  const type = place.start === 0 ? audioTypeOf(head, response.headers['content-type']) : undefined;
  return { ...place, response, type, head, rest };
}

export type HostAnswer = Awaited<ReturnType<typeof askHost>>;
