// Outside hosts send no CORS headers, so a page can read their audio only through us.
import type { Config } from '../platform/config.ts';
import { Problem } from '../platform/http/problem.ts';
import { FetchError } from '../platform/outbound/fetch-error.ts';
import { describeBytes, GB, HOUR_MS } from '../platform/units.ts';
import { HEAD_BYTES } from './audio-type.ts';
import { askHost, type HostAnswer } from './host-answer.ts';

const MAX_BYTES = GB;
const MAX_TRANSFER_MS = HOUR_MS;

const tooLarge = () =>
  new Problem(413, `This episode is larger than the limit of ${describeBytes(MAX_BYTES)}.`);

/** Nothing else of the visitor's request reaches the host. */
function rangeHeadersOf({ headers }: Request): Record<string, string> {
  const [range, validator] = [headers.get('range') ?? '', headers.get('if-range')];
  if (!/^bytes=\d{1,15}-\d{0,15}$/.test(range)) return {};
  return validator ? { range, 'if-range': validator } : { range };
}

/** A later part, or a very short one, does not show what it is, so the file's beginning is asked for too. */
async function typeAtStart(config: Config, address: string, signal: AbortSignal) {
  const { type, response } = await askHost(
    config,
    address,
    { range: `bytes=0-${HEAD_BYTES - 1}` },
    signal,
  );
  response.destroy();
  return type;
}

function headersFor({ response, range }: HostAnswer, type: string) {
  const headers = new Headers({
    'content-type': type,
    'content-disposition': 'attachment',
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    'content-security-policy': "default-src 'none'; sandbox",
    'cross-origin-resource-policy': 'same-origin',
  });
  if (range) headers.set('content-range', range);
  for (const name of ['content-length', 'etag', 'last-modified'] as const) {
    const value = response.headers[name];
    if (value) headers.set(name, value);
  }
  return headers;
}

function bodyOf({ start, head, rest }: HostAnswer, signal: AbortSignal, end: () => void) {
  let position = start + head.length;
  return new ReadableStream<Uint8Array>(
    {
      start: (controller) => controller.enqueue(head),
      async pull(controller) {
        try {
          const { value } = await rest.next();
          // A body with no stated length seems to end well when we cut it off ourselves.
          signal.throwIfAborted();
          position += value?.length ?? 0;
          if (position > MAX_BYTES) throw tooLarge();
          if (value) return controller.enqueue(value);
          controller.close();
        } catch (error) {
          controller.error(error);
        }
        end();
      },
      cancel: end,
    },
    { highWaterMark: 0 },
  );
}

/** Streams the audio at `address` as the answer to `request`. Calls `onEnd` however that ends. */
export async function passOn(config: Config, address: string, request: Request, onEnd: () => void) {
  const transfer = new AbortController();
  const { signal } = transfer;
  const end = () => transfer.abort();
  const deadline = setTimeout(end, MAX_TRANSFER_MS).unref();
  signal.addEventListener('abort', () => {
    clearTimeout(deadline);
    onEnd();
  });
  request.signal.addEventListener('abort', end);
  if (request.signal.aborted) end();

  try {
    const answer = await askHost(config, address, rangeHeadersOf(request), signal);
    // A listener who has stopped reading never learns that the host fell silent.
    answer.response.once('error', end);
    if (answer.totalBytes > MAX_BYTES || answer.start > MAX_BYTES) throw tooLarge();
    const type = answer.type ?? (answer.range && (await typeAtStart(config, address, signal)));
    if (!type) throw new Problem(415, "This episode's host sends something that is not audio.");

    const init = { status: answer.range ? 206 : 200, headers: headersFor(answer, type) };
    if (request.method !== 'HEAD') return new Response(bodyOf(answer, signal, end), init);
    end();
    return new Response(null, init);
  } catch (error) {
    end();
    if (!(error instanceof FetchError)) throw error;
    throw new Problem(error.facts.status === 416 ? 416 : 502, error.message);
  }
}
