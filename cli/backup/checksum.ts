import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Progress } from '../progress.ts';

export interface Checksum {
  bytes: number;
  sha256: string;
}

type Content = AsyncIterable<Buffer | string> | Iterable<Buffer | string>;

export const isSame = (a: Checksum, b: Checksum) => a.bytes === b.bytes && a.sha256 === b.sha256;

/** Passes the content on. `checksum` is of what has passed. */
export function measuring(content: Content, progress?: Progress) {
  const hash = createHash('sha256');
  let bytes = 0;
  async function* pass() {
    for await (const chunk of content) {
      hash.update(chunk);
      bytes += Buffer.byteLength(chunk);
      progress?.advance(Buffer.byteLength(chunk));
      yield chunk;
    }
  }
  return {
    stream: Readable.from(pass(), { objectMode: false }),
    checksum: (): Checksum => ({ bytes, sha256: hash.digest('hex') }),
  };
}

export async function checksumOf(content: Content, progress?: Progress) {
  const { stream, checksum } = measuring(content, progress);
  await stream.forEach(() => undefined);
  return checksum();
}

/** Writes a new file that only its owner can read, all the way to the disk. */
export async function writePrivately(
  path: string,
  content: Content,
  { progress, signal }: { progress?: Progress; signal?: AbortSignal } = {},
) {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const { stream, checksum } = measuring(content, progress);
  const file = createWriteStream(path, { flags: 'wx', mode: 0o600, flush: true });
  await pipeline(stream, file, { signal });
  return checksum();
}
