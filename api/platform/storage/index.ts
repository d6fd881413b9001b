import { join } from 'node:path';
import type { Readable } from 'node:stream';
import type { Config } from '../config.ts';
import type { Log } from '../log.ts';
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
 * Where media lives: a folder or a bucket. Reading a key that is not there fails with the code
 * `ENOENT`. A bucket that is away or refuses fails with a 503 `Problem`, whose `cause` says why.
 */
export interface Storage {
  /** Stores all of the content or none of it, and gives its size in bytes. */
  put(key: string, content: Readable): Promise<number>;
  read(key: string, range?: ByteRange): Promise<Readable>;
  /** The cheapest way to pass a range on. A piece may be overwritten once the next is asked for. */
  pieces(key: string, range: ByteRange): AsyncIterator<Buffer, undefined>;
  stat(key: string): Promise<Omit<StoredKey, 'key'>>;
  /** The key and every key under it, in no order. The empty key lists everything. */
  list(key: string): AsyncIterable<StoredKey>;
  /** A short-lived address at which anyone can fetch the key, if the store serves listeners. */
  linkTo(key: string, contentType: string): string | undefined;
  /** Removes the key and every key under it. Removing what is not there is no error. */
  remove(key: string): Promise<void>;
  /** Frees what a killed process left of the puts that it was making before this time. */
  removeUnfinished(beforeMs: number): Promise<void>;
}

/** Makes no request, so a site starts while its store is away. */
export async function openStorage({ s3, dataDir }: Config, log?: Log): Promise<Storage> {
  if (!s3) return folderStorage(join(dataDir, 'media'));
  const { bucketStorage } = await import('./bucket/index.ts');
  return bucketStorage(s3, log);
}

/** The bytes of every key under this one. */
export async function measure(storage: Storage, key: string) {
  let bytes = 0;
  for await (const { sizeBytes } of storage.list(key)) bytes += sizeBytes;
  return bytes;
}
