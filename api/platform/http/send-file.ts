import { parse as parseRanges } from 'range-parser';
import type { ByteRange, Storage } from '../storage/index.ts';
import { httpDate, isNotModified } from './conditional.ts';
import { Problem } from './problem.ts';
import { Reply } from './reply.ts';

const UNSATISFIABLE = 2;

export interface StoredFile {
  key: string;
  contentType: string;
  sizeBytes: number;
  etag: string;
  modifiedAt: number;
  cacheControl: string;
  /** The file starts so far into what is stored under its key. */
  skippedBytes?: number;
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

/**
 * Answers GET and HEAD for a file that never changes, with ranges and conditions. `onSent` is told
 * which bytes have been taken, each time that more are.
 */
export async function sendFile(
  request: Request,
  storage: Storage,
  file: StoredFile,
  onSent?: (range: ByteRange) => void,
) {
  const headers: Record<string, string> = {
    etag: file.etag,
    'last-modified': httpDate(file.modifiedAt),
    'cache-control': file.cacheControl,
    'accept-ranges': 'bytes',
  };
  if (isNotModified(request, file)) return new Reply(304, headers);

  const isSameFile = isOurValidator(request.headers.get('if-range') ?? file.etag, file);
  const range = isSameFile ? requestedRange(request, file) : undefined;
  const { start, end } = range ?? { start: 0, end: file.sizeBytes - 1 };
  const status = range ? 206 : 200;
  headers['content-type'] = file.contentType;
  headers['content-length'] = String(end - start + 1);
  if (range) headers['content-range'] = `bytes ${start}-${end}/${file.sizeBytes}`;
  if (request.method === 'HEAD' || end < start) return new Reply(status, headers);

  const { skippedBytes = 0 } = file;
  const rest = storage.pieces(file.key, { start: start + skippedBytes, end: end + skippedBytes });
  return new Reply(status, headers, {
    first: (await rest.next()).value,
    rest,
    onSent: onSent && ((bytes) => onSent({ start, end: start + bytes - 1 })),
  });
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
