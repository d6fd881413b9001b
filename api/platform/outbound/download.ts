import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import type { Platform } from '../index.ts';
import { describeBytes, SECOND_MS } from '../units.ts';
import { explain, FetchError } from './fetch-error.ts';
import { openOutside, type Opened, type OpenOptions } from './open.ts';

export interface DownloadOptions extends OpenOptions {
  /** Held after decompression. */
  maxBytes: number;
  timeoutMs: number;
}

export interface Download extends Opened {
  sizeBytes: number;
  sha256: string;
}

function decoderFor(encoding = '') {
  if (/gzip|deflate/i.test(encoding)) return createUnzip();
  return encoding === 'br' ? createBrotliDecompress() : new PassThrough();
}

async function save({ url, response }: Opened, path: string, maxBytes: number) {
  const tooLarge = () =>
    new FetchError(`This file is larger than the limit of ${describeBytes(maxBytes)}.`, {
      isLasting: true,
    });
  const hasBody = response.statusCode !== 304;
  if (hasBody && Number(response.headers['content-length']) > maxBytes) {
    response.destroy();
    throw tooLarge();
  }
  const hash = createHash('sha256');
  let sizeBytes = 0;
  async function* measured(chunks: AsyncIterable<Buffer>) {
    for await (const chunk of chunks) {
      sizeBytes += chunk.length;
      if (sizeBytes > maxBytes) throw tooLarge();
      hash.update(chunk);
      yield chunk;
    }
  }
  const decoder = decoderFor(hasBody ? response.headers['content-encoding'] : undefined);
  await pipeline(response, decoder, measured, createWriteStream(path)).catch((error: unknown) => {
    throw explain(url, error);
  });
  return { sizeBytes, sha256: hash.digest('base64url') };
}

/** Fetches a document or picture whole, into the file at `path`. */
export async function download(
  { config, scratch }: Platform,
  address: string,
  path: string,
  { maxBytes, timeoutMs, headers, signal, inspect }: DownloadOptions,
): Promise<Download> {
  await scratch.requireRoom(maxBytes);
  const deadline = AbortSignal.timeout(timeoutMs);
  try {
    const opened = await openOutside(config, address, {
      headers: { 'accept-encoding': 'gzip, br', ...headers },
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
      inspect,
    });
    const saved = await save(opened, path, maxBytes);
    // A body with no stated length seems to end well when we cut it off ourselves.
    signal?.throwIfAborted();
    deadline.throwIfAborted();
    return { ...opened, ...saved };
  } catch (error) {
    signal?.throwIfAborted();
    if (!deadline.aborted) throw error;
    throw new FetchError(`The download took more than ${timeoutMs / SECOND_MS} seconds.`);
  }
}
