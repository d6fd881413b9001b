import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import busboy from 'busboy';
import type { Platform } from '../index.ts';
import { passingProblem } from '../outage.ts';
import { describeBytes, KB, MB } from '../units.ts';
import { invalid, Problem } from './problem.ts';
import type { Viewer } from './route.ts';

const MAX_FIELDS_BYTES = 256 * KB;
const MAX_FIELDS = 50;
const ROOM_CHECK_BYTES = 16 * MB;

export interface FileRule {
  field: string;
  maxBytes: number;
  /** May refuse a file by its announced size or, with none, by how much has arrived. */
  admit?(platform: Platform, viewer: Viewer | null, sizeBytes: number): Promise<void>;
}

export interface ReceivedFile {
  path: string;
  name: string;
  sizeBytes: number;
}

export interface RequestBody {
  fields: unknown;
  file?: ReceivedFile;
}

const bodyTooLarge = (maxBytes: number, what: string) =>
  new Problem(413, `A request may carry at most ${describeBytes(maxBytes)} of ${what}.`);

const fieldsTooLarge = () => bodyTooLarge(MAX_FIELDS_BYTES, 'text');

export const fileTooLarge = ({ field, maxBytes }: FileRule) =>
  invalid(field, `This file is larger than the limit of ${describeBytes(maxBytes)}.`, 413);

const mediaType = (request: Request) =>
  request.headers.get('content-type')?.split(';')[0]?.trim().toLowerCase();

export const isMultipart = (request: Request) => mediaType(request) === 'multipart/form-data';

/** Leaves the connection open when reading stops early, so that the refusal still arrives. */
const chunksOf = (request: Request) => request.body?.values({ preventCancel: true }) ?? [];

/** Reads a body that is small enough to hold whole. */
export async function readBytes(request: Request, maxBytes: number, what: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let sizeBytes = 0;
  for await (const chunk of chunksOf(request)) {
    sizeBytes += chunk.length;
    if (sizeBytes > maxBytes) throw bodyTooLarge(maxBytes, what);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Reads a JSON or URL-encoded body. */
export async function readFields(request: Request): Promise<RequestBody> {
  const text = new TextDecoder().decode(await readBytes(request, MAX_FIELDS_BYTES, 'text'));
  if (!text) return { fields: {} };

  if (mediaType(request) === 'application/x-www-form-urlencoded') {
    return { fields: Object.fromEntries(new URLSearchParams(text)) };
  }
  if (mediaType(request) !== 'application/json') {
    throw new Problem(415, 'Send JSON or a form, with the matching Content-Type header.');
  }
  try {
    return { fields: JSON.parse(text) };
  } catch (error) {
    throw new Problem(400, `The body is not valid JSON. ${(error as Error).message}`);
  }
}

/** Reads a multipart body, streaming the rule's file to `path` and passing over any other. */
export async function readMultipart(
  request: Request,
  {
    platform,
    viewer,
    rule,
    path,
  }: { platform: Platform; viewer: Viewer | null; rule?: FileRule; path: string },
): Promise<RequestBody> {
  const tooLarge = () => (rule ? fileTooLarge(rule) : fieldsTooLarge());
  const maxBodyBytes = (rule?.maxBytes ?? 0) + MAX_FIELDS_BYTES;
  const announcedBytes = Number(request.headers.get('content-length'));
  if (announcedBytes > maxBodyBytes) throw tooLarge();
  const admit = (bodyBytes: number) =>
    rule?.admit?.(platform, viewer, Math.max(0, bodyBytes - MAX_FIELDS_BYTES));
  await admit(announcedBytes);

  // The announced length may be missing, so the limits are also held as the bytes arrive.
  async function* withinLimits() {
    let sizeBytes = 0;
    let roomUntilBytes = MAX_FIELDS_BYTES;
    for await (const chunk of chunksOf(request)) {
      sizeBytes += chunk.length;
      if (sizeBytes > maxBodyBytes) throw tooLarge();
      if (sizeBytes > roomUntilBytes) {
        if (!announcedBytes) await admit(sizeBytes);
        await platform.scratch.requireRoom(ROOM_CHECK_BYTES);
        roomUntilBytes += ROOM_CHECK_BYTES;
      }
      yield chunk;
    }
  }

  const fields = new Map<string, string>();
  let fieldsBytes = 0;
  let refusal: Problem | undefined;
  let saving: Promise<ReceivedFile> | undefined;
  try {
    const parser = busboy({
      headers: { 'content-type': request.headers.get('content-type') ?? '' },
      defParamCharset: 'utf8',
      limits: { fields: MAX_FIELDS, fieldSize: MAX_FIELDS_BYTES },
    });
    // At its limits busboy drops text and carries on, but a form must never be read in part.
    parser.on('fieldsLimit', () => {
      refusal ??= new Problem(413, `A form may have at most ${MAX_FIELDS} fields.`);
    });
    parser.on('field', (name, value: string | undefined, { valueTruncated }) => {
      // A part in an unknown character set has no value.
      fieldsBytes += Buffer.byteLength(value ?? '');
      if (valueTruncated || fieldsBytes > MAX_FIELDS_BYTES) refusal ??= fieldsTooLarge();
      else if (value !== undefined) fields.set(name, value);
    });
    parser.on('file', (name, content, { filename }) => {
      // A file input left empty sends a part with no file name.
      if (name !== rule?.field || !filename || saving) {
        return void content.on('error', () => undefined).resume();
      }
      saving = save(content, path, filename);
      saving.catch((error: unknown) => parser.destroy(error as Error));
    });
    await pipeline(Readable.from(withinLimits(), { objectMode: false }), parser);
  } catch (error) {
    await saving?.catch(() => undefined);
    const diskFailed = (error as NodeJS.ErrnoException).syscall === 'write';
    if (error instanceof Problem || diskFailed || passingProblem(error)) throw error;
    throw new Problem(400, 'The multipart body is malformed, or ended early. Send it again.');
  }

  const file = await saving;
  if (refusal) throw refusal;
  if (rule && file && file.sizeBytes > rule.maxBytes) throw tooLarge();
  return { fields: Object.fromEntries(fields), file };
}

async function save(content: Readable, path: string, name: string): Promise<ReceivedFile> {
  const file = createWriteStream(path);
  await pipeline(content, file);
  return { path, name, sizeBytes: file.bytesWritten };
}
