// A download that carries on where it broke off, also in a later process.
import { open, readFile, rm, writeFile, type FileHandle } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Platform } from '../index.ts';
import { describeBytes, HOUR_MS, KB, MB } from '../units.ts';
import { explain, FetchError } from './fetch-error.ts';
import { openOutside } from './open.ts';

/** Fetched again and compared, since many hosts ignore If-Range or give nothing to put in it. */
const OVERLAP_BYTES = 4 * KB;
const ROOM_STEP_BYTES = 8 * MB;
const MAX_FRUITLESS_CONNECTIONS = 4;
const PAUSE_MS = 100;
const TIMEOUT_HOURS = 2;

export interface ResumeOptions {
  /** Names the file. A partial one of another identity is not continued. */
  identity: string;
  maxBytes: number;
  /** Hears the least size that the file will have, as that becomes known, and may throw. */
  admit(sizeBytes: number): Promise<unknown>;
  signal: AbortSignal;
}

/** What the partial file is a part of. It is kept beside that file. */
interface Version {
  identity: string;
  validator?: string;
  totalBytes?: number;
}

interface Transfer extends ResumeOptions {
  platform: Platform;
  address: string;
  path: string;
  file: FileHandle;
}

const versionPath = (path: string) => `${path}.json`;
const sizeOf = async (file: FileHandle) => (await file.stat()).size;

export async function discardPartial(path: string) {
  await rm(path, { force: true });
  await rm(versionPath(path), { force: true });
}

async function readVersion({ path, identity }: Transfer) {
  const version = await readFile(versionPath(path), 'utf8')
    .then((text) => JSON.parse(text) as Version)
    .catch(() => undefined);
  return version?.identity === identity ? version : undefined;
}

function describeAnswer({ statusCode, headers }: IncomingMessage) {
  const isPart = statusCode === 206;
  const range = /^bytes[ =](\d+)-\d+\/(\d+|\*)$/i.exec(headers['content-range'] ?? '');
  const total = Number(isPart ? range?.[2] : headers['content-length']);
  return {
    isPart,
    start: isPart ? Number(range?.[1]) : 0,
    totalBytes: Number.isNaN(total) ? undefined : total,
    // RFC 9110, 13.1.5: If-Range takes no weak tag.
    validator: headers.etag?.startsWith('"') ? headers.etag : headers['last-modified'],
    // Otherwise a dropped connection looks just like the end of the file.
    marksItsEnd: 'content-length' in headers || 'transfer-encoding' in headers,
  };
}

async function startOver({ file }: Transfer): Promise<never> {
  await file.truncate(0);
  throw new FetchError('The file kept changing while it was being copied.');
}

async function requireRoom(transfer: Transfer, sizeBytes: number, heldBytes: number) {
  if (sizeBytes > transfer.maxBytes) {
    const limit = describeBytes(transfer.maxBytes);
    throw new FetchError(`This file is larger than the limit of ${limit}.`, { isLasting: true });
  }
  await transfer.admit(sizeBytes);
  await transfer.platform.scratch.requireRoom(sizeBytes - heldBytes);
}

/** Checks the part of the body that the file holds already, and appends the rest. */
async function append(transfer: Transfer, body: AsyncIterable<Buffer>, start: number) {
  const { file, maxBytes } = transfer;
  const heldBytes = await sizeOf(file);
  let position = start;
  let checkedAt = heldBytes;
  for await (const chunk of body) {
    const known = chunk.subarray(0, Math.max(0, heldBytes - position));
    if (known.length > 0) {
      const { buffer } = await file.read(Buffer.alloc(known.length), 0, known.length, position);
      if (!buffer.equals(known)) await startOver(transfer);
    }
    position += chunk.length;
    if (position > maxBytes || position - checkedAt > ROOM_STEP_BYTES) {
      await requireRoom(transfer, position, checkedAt);
      checkedAt = position;
    }
    await file.appendFile(chunk.subarray(known.length));
  }
  return position;
}

/** Uses one connection, and says whether the file is then known to be whole. */
async function fetchRest(transfer: Transfer): Promise<boolean> {
  const { platform, address, path, file, identity, signal } = transfer;
  const known = await readVersion(transfer);
  const heldBytes = known ? await sizeOf(file) : 0;
  const { url, response } = await openOutside(platform.config, address, {
    signal,
    headers: {
      'accept-encoding': 'identity',
      ...(heldBytes > 0 && {
        range: `bytes=${Math.max(0, heldBytes - OVERLAP_BYTES)}-`,
        ...(known?.validator && { 'if-range': known.validator }),
      }),
    },
  }).catch((error: unknown) => {
    if (error instanceof FetchError && error.facts.status === 416) return startOver(transfer);
    throw error;
  });

  try {
    const { isPart, start, totalBytes, validator, marksItsEnd } = describeAnswer(response);
    if (start === 0) {
      await file.truncate(0);
      await writeFile(versionPath(path), JSON.stringify({ identity, validator, totalBytes }));
    } else {
      // A total of just what we hold means that the first answer overstated its length.
      const isSameSize = [known?.totalBytes ?? totalBytes, heldBytes].includes(totalBytes);
      const isSameVersion = !validator || validator === (known?.validator ?? validator);
      if (!(start < heldBytes && isSameSize && isSameVersion)) await startOver(transfer);
    }
    await requireRoom(transfer, totalBytes ?? start, start);
    const endBytes = await append(transfer, response, start);
    signal.throwIfAborted();
    if (endBytes < (await sizeOf(file))) await startOver(transfer);
    if (totalBytes !== undefined) return endBytes === totalBytes;
    // With nothing else to go by, two answers that end at the same byte are believed.
    return (marksItsEnd && !isPart) || endBytes === heldBytes;
  } catch (error) {
    throw explain(url, error);
  } finally {
    response.destroy();
  }
}

async function fetchWhole(transfer: Transfer) {
  let mostBytes = 0;
  let fault = new FetchError('The host ends this file at a different place each time.');
  for (let fruitless = 0; fruitless < MAX_FRUITLESS_CONNECTIONS;) {
    await sleep(fruitless * PAUSE_MS, undefined, { signal: transfer.signal });
    try {
      if (await fetchRest(transfer)) return;
    } catch (error) {
      // A refusal is no broken connection, and asking again at once would be rude.
      if (!(error instanceof FetchError) || error.facts.status || error.facts.isLasting)
        throw error;
      fault = error;
    }
    const heldBytes = await sizeOf(transfer.file);
    if (heldBytes > mostBytes) [mostBytes, fruitless] = [heldBytes, 0];
    else fruitless += 1;
  }
  throw fault;
}

/**
 * Fetches a large file into `path` and gives its size. What has arrived stays there after a
 * failure, for the next call, until `discardPartial`.
 */
export async function resumeDownload(
  platform: Platform,
  address: string,
  path: string,
  options: ResumeOptions,
): Promise<number> {
  await using file = await open(path, 'a+');
  const deadline = AbortSignal.timeout(TIMEOUT_HOURS * HOUR_MS);
  const signal = AbortSignal.any([options.signal, deadline]);
  try {
    await fetchWhole({ ...options, platform, address, path, file, signal });
    return await sizeOf(file);
  } catch (error) {
    if ((await sizeOf(file)) === 0) await discardPartial(path);
    options.signal.throwIfAborted();
    if (!deadline.aborted) throw error;
    throw new FetchError(`The download took more than ${TIMEOUT_HOURS} hours.`);
  }
}
