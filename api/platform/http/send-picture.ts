import { LRUCache } from 'lru-cache';
import type { Storage } from '../storage/index.ts';
import { sendFile, type StoredFile } from './send-file.ts';

type Facts = Pick<StoredFile, 'sizeBytes' | 'modifiedAt'>;

/** A picture never changes under its key, and asking a bucket costs a round trip. */
const known = new LRUCache<string, Facts>({ max: 5000 });

/** For a file whose size and date only storage knows. */
export async function sendPicture(
  request: Request,
  storage: Storage,
  file: Omit<StoredFile, keyof Facts>,
) {
  const facts = known.get(file.key) ?? (await storage.stat(file.key));
  known.set(file.key, facts);
  return sendFile(request, storage, { ...file, ...facts });
}
