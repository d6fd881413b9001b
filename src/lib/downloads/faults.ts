import { formatBytes } from '../format.ts';

/** The server's refusal. Any other failure to fetch is the connection's, and is waited out. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** The stored pieces are of no use: the file has changed, or its host cannot say that it has not. */
export class Mismatch extends Error {
  override message = 'Its host keeps changing the file, or cannot continue it after a drop.';
}

export class StorageFault extends Error {}

export function noRoomFor(sizeBytes: number | null) {
  const episode = sizeBytes ? `this episode (${formatBytes(sizeBytes)})` : 'this episode';
  return new StorageFault(
    `There is not enough room on this device for ${episode}. Remove a download and try again.`,
  );
}

export function storageFaultOf(error: unknown, sizeBytes: number | null) {
  const isFull = error instanceof Error && error.name === 'QuotaExceededError';
  return isFull ? noRoomFor(sizeBytes) : new StorageFault('This browser could not store the file.');
}

/** Asks as a guest, so that only what is public ever stays on the device. */
export async function fetchPublic(address: string, init: RequestInit) {
  const response = await fetch(address, { ...init, credentials: 'omit', cache: 'no-store' });
  const { ok, status, headers } = response;
  if (ok) return response;
  if (status === 404) throw new Refusal(404, 'This episode is not public, or has been removed.');
  if (headers.get('content-type')?.includes('problem+json'))
    throw new Refusal(status, ((await response.json()) as { detail: string }).detail);
  // A proxy answers so while the site restarts.
  if (status >= 500) throw new Error('The site is away.');
  throw new Refusal(status, `The server answered with error ${status}.`);
}
