import { join } from 'node:path';
import type { Readable } from 'node:stream';
import type { Config } from '../config.ts';
import { folderStorage } from './folder.ts';

export interface ByteRange {
  start: number;
  /** Inclusive, as in HTTP. */
  end: number;
}

export interface StoredKey {
  key: string;
  sizeBytes: number;
  modifiedAt: number;
}

/**
 * Where media lives. It deals in keys and streams, so that a bucket can stand in for the folder.
 * Reading a key that is not there fails with the code `ENOENT`.
 */
export interface Storage {
  /** Stores all of the content or none of it, and gives its size in bytes. */
  put(key: string, content: Readable): Promise<number>;
  read(key: string, range?: ByteRange): Promise<Readable>;
  stat(key: string): Promise<Omit<StoredKey, 'key'>>;
  /** The key and every key under it, in no order. The empty key lists everything. */
  list(key: string): AsyncIterable<StoredKey>;
  /** Removes the key and every key under it. Removing what is not there is no error. */
  remove(key: string): Promise<void>;
}

export function openStorage({ dataDir }: Config): Promise<Storage> {
  return Promise.resolve(folderStorage(join(dataDir, 'media')));
}

/** The bytes of every key under this one. */
export async function measure(storage: Storage, key: string) {
  let bytes = 0;
  for await (const { sizeBytes } of storage.list(key)) bytes += sizeBytes;
  return bytes;
}
