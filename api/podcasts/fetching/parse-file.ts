import { open } from 'node:fs/promises';
import pLimit from 'p-limit';
import { KB } from '../../platform/units.ts';
import { askWorker } from '../../platform/worker-thread.ts';
import { UnreadableError } from '../reader/feed.ts';
import type { Details, Kind, Parsed, Result } from './parsers.ts';

/** Up to here, parsing holds the event loop for less time than starting a thread would take. */
const INLINE_BYTES = 64 * KB;
const GZIP_FIRST_BYTE = 0x1f;
const WORKER = { name: 'parse-worker', moduleUrl: import.meta.url };

/** A thread may hold a document of over 100 MB. */
const inTurn = pLimit(2);

/** A gzip file may unpack to a thousand times its size. */
async function isSmall(path: string) {
  await using file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(1));
  return buffer[0] !== GZIP_FIRST_BYTE && (await file.stat()).size <= INLINE_BYTES;
}

/** Reads a feed, a chapters file or an OPML list, or throws an `UnreadableError`. */
export async function parseFile<Of extends Kind>(
  kind: Of,
  path: string,
  details: Details<Of>,
  signal?: AbortSignal,
) {
  const task = { kind, path, details };
  const parsed = (await isSmall(path))
    ? (await import('./parsers.ts')).parse(task)
    : await inTurn(() => askWorker<Parsed>(WORKER, task, signal));
  if ('refusal' in parsed) throw new UnreadableError(parsed.refusal);
  return parsed.result as Result<Of>;
}
