import { Readable } from 'node:stream';
import { parse as parseRanges } from 'range-parser';
import type { ByteRange, Storage } from '../storage/index.ts';
import { httpDate, isNotModified } from './conditional.ts';
import { Problem } from './problem.ts';

const UNSATISFIABLE = 2;

export interface StoredFile {
  key: string;
  contentType: string;
  sizeBytes: number;
  etag: string;
  modifiedAt: number;
  cacheControl: string;
}

type FileFacts = Omit<StoredFile, 'cacheControl'>;

/** The one range asked for. A server may answer any other Range header with the whole file. */
function requestedRange({ headers }: Request, file: FileFacts): ByteRange | undefined {
  const header = headers.get('range');
  if (!header) return undefined;
  const { code, type, ranges } = parseRanges(file.sizeBytes, header);
  if (type !== 'bytes') return undefined;
  if (code === UNSATISFIABLE && ranges.length === 0) {
    throw new Problem(416, `The range lies outside this file of ${file.sizeBytes} bytes.`, {
      headers: { 'content-range': `bytes */${file.sizeBytes}` },
    });
  }
  return ranges.length === 1 ? ranges[0] : undefined;
}

const isOurValidator = (value: string | null, { etag, modifiedAt }: FileFacts) =>
  value === etag || value === httpDate(modifiedAt);

/** Answers GET and HEAD for a file that never changes, with ranges and conditions. */
export async function sendFile(request: Request, storage: Storage, file: StoredFile) {
  const headers = new Headers({
    etag: file.etag,
    'last-modified': httpDate(file.modifiedAt),
    'cache-control': file.cacheControl,
    'accept-ranges': 'bytes',
  });
  if (isNotModified(request, file)) return new Response(null, { status: 304, headers });

  const isSameFile = isOurValidator(request.headers.get('if-range') ?? file.etag, file);
  const range = isSameFile ? requestedRange(request, file) : undefined;
  headers.set('content-type', file.contentType);
  headers.set('content-length', String(range ? range.end - range.start + 1 : file.sizeBytes));
  if (range) headers.set('content-range', `bytes ${range.start}-${range.end}/${file.sizeBytes}`);

  const body = request.method === 'HEAD' ? null : toWebStream(await storage.read(file.key, range));
  return new Response(body, { status: range ? 206 : 200, headers });
}

/**
 * Sends a GET on to the store, if that serves listeners, and tells which bytes it will ask for there.
 * The site keeps whoever holds its validators, which the store would not know, and its own scripts,
 * which may not read from another host and say so with `Prefer: no-redirect`.
 */
export function redirectToFile(request: Request, storage: Storage, file: FileFacts) {
  const { method, headers } = request;
  const staysHere =
    method !== 'GET' ||
    headers.get('prefer') === 'no-redirect' ||
    isNotModified(request, file) ||
    isOurValidator(headers.get('if-range'), file);
  const location = staysHere ? undefined : storage.linkTo(file.key, file.contentType);
  if (!location) return undefined;
  return {
    range: requestedRange(request, file) ?? { start: 0, end: file.sizeBytes - 1 },
    response: new Response(null, {
      status: 302,
      headers: { location, 'cache-control': 'private, no-store' },
    }),
  };
}

/** Tells which bytes of a `sendFile` answer have been taken, each time that more are. */
export function watchSending(response: Response, onSent: (range: ByteRange) => void): Response {
  const reader = response.body?.getReader() as ReadableStreamDefaultReader<Uint8Array> | undefined;
  if (!reader) return response;
  const start = Number(/\d+/.exec(response.headers.get('content-range') ?? '')?.[0] ?? 0);
  let end = start - 1;

  const watched = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const { done, value } = await reader.read();
        if (done) return controller.close();
        controller.enqueue(value);
        end += value.length;
        onSent({ start, end });
      },
      cancel: (reason) => reader.cancel(reason),
    },
    // With no queue, a piece is read only when the connection asks for it.
    { highWaterMark: 0 },
  );
  return new Response(watched, { status: response.status, headers: response.headers });
}

// The default strategy counts chunks against a limit meant for bytes, and so reads far ahead.
const toWebStream = (stream: Readable) =>
  Readable.toWeb(stream, { strategy: { highWaterMark: 1 } }) as ReadableStream<Uint8Array>;
