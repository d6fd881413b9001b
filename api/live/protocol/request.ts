import { guessText } from './text.ts';

export const MAX_HEAD_BYTES = 8 * 1024;
const LINE_FEED = 0x0a;
// Checked before the line is complete, since a TLS client sends no more until it is answered.
const REQUEST_START = /^(?:[A-Z]{1,16} |[A-Z]{0,16}$)/;
// The target runs up to the last space, because titles come with spaces unescaped.
const REQUEST_LINE = /^([A-Z]+) (.+) (?:HTTP|ICE)\/1\.\d$/;
const HEADER_LINE = /^([\w!#$%&'*+.^`|~-]+):(.*)$/s;
const CONTROL_CHARACTERS = /\p{Cc}/gu;

export class BadRequestError extends Error {}

export interface SourceRequest {
  method: string;
  /** Decoded, and free of control characters. */
  path: string;
  /** Values stay bytes, because one of them names the charset of the others. */
  query: Map<string, Buffer>;
  /** By lower-case name. */
  headers: Map<string, string>;
  credentials?: { username: string; password: string };
}

export interface RequestParser {
  /**
   * Gives the request and the bytes behind it once its head is complete, which ends the parser's
   * work. Throws `BadRequestError`, and nothing else.
   */
  push(bytes: Buffer): { request: SourceRequest; rest: Buffer } | undefined;
}

/** Node's parser refuses what encoders send: bodies with no length, and raw bytes in URLs. */
export function createRequestParser(): RequestParser {
  let request: SourceRequest | undefined;
  // Latin-1, so that each character stands for one byte.
  let unfinishedLine = '';
  let headBytes = 0;

  return {
    push(bytes) {
      for (let start = 0; start < bytes.length;) {
        const allowed = bytes.subarray(start, start + MAX_HEAD_BYTES - headBytes);
        if (allowed.length === 0) throw new BadRequestError('The request head is too long.');
        const lineBytes = allowed.indexOf(LINE_FEED) + 1;
        const takenBytes = lineBytes || allowed.length;
        unfinishedLine += allowed.toString('latin1', 0, takenBytes);
        start += takenBytes;
        headBytes += takenBytes;
        if (!request && !REQUEST_START.test(unfinishedLine)) throw notHttp();
        if (lineBytes === 0) continue;

        const line = unfinishedLine.replace(/\r?\n$/, '');
        unfinishedLine = '';
        if (!request) request = readRequestLine(line);
        else if (line) addHeader(request, line);
        else return { request: withCredentials(request), rest: bytes.subarray(start) };
      }
      return undefined;
    },
  };
}

const notHttp = () => new BadRequestError('This port takes plain HTTP requests, without TLS.');

function readRequestLine(line: string): SourceRequest {
  const [, method, target] = REQUEST_LINE.exec(line) ?? [];
  if (!method || !target) throw notHttp();
  const [rawPath, rawQuery] = splitAtFirst(target, '?');
  const path = guessText(percentDecode(rawPath));
  if (hasControlCharacters(path)) throw new BadRequestError('The path is not valid.');

  const query = new Map<string, Buffer>();
  for (const pair of rawQuery.replaceAll('+', ' ').split('&').filter(Boolean)) {
    const [name, value] = splitAtFirst(pair, '=');
    query.set(guessText(percentDecode(name)), percentDecode(value));
  }
  return { method, path, query, headers: new Map() };
}

function addHeader({ headers }: SourceRequest, line: string): void {
  const [, name, value = ''] = HEADER_LINE.exec(line) ?? [];
  if (!name) throw new BadRequestError('A header is not valid.');
  const text = guessText(Buffer.from(value, 'latin1'));
  headers.set(name.toLowerCase(), text.replace(CONTROL_CHARACTERS, ' ').trim());
}

function withCredentials(request: SourceRequest): SourceRequest {
  const [, encoded = ''] = /^Basic +(\S+)$/i.exec(request.headers.get('authorization') ?? '') ?? [];
  const pair = guessText(Buffer.from(encoded, 'base64'));
  if (!pair.includes(':')) return request;
  // A pasted key may bring a line end with it, and PostgreSQL cannot look up a NUL.
  const [username, password] = splitAtFirst(pair.replace(CONTROL_CHARACTERS, ''), ':');
  return { ...request, credentials: { username, password } };
}

const hasControlCharacters = (text: string) => text.search(CONTROL_CHARACTERS) >= 0;

function splitAtFirst(text: string, separator: string): [string, string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

/** A percent sign that starts no escape stands for itself, as in "100% Hits". */
function percentDecode(text: string): Buffer {
  const toByte = (_: string, hex: string) => String.fromCharCode(parseInt(hex, 16));
  return Buffer.from(text.replace(/%([\da-f]{2})/gi, toByte), 'latin1');
}
