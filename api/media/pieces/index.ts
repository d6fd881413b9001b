import type { Readable } from 'node:stream';
import type { Platform } from '../../platform/index.ts';
import { piecesInBucket } from './bucket.ts';
import { piecesOnDisk } from './disk.ts';

export { sweepPieces } from './bucket.ts';

/** What has arrived of one resumable upload. Whoever uses it holds the upload's lock. */
export interface Pieces {
  arrivedBytes(): Promise<number>;
  /** Keeps even the start of content that breaks off. Gives the new total once it is safe. */
  append(content: Readable, offset: number): Promise<number>;
  /** Lends all of it as one local file. */
  asFile<Result>(use: (path: string) => Promise<Result>): Promise<Result>;
  remove(): Promise<void>;
}

/** Processes that share a bucket may share no disk, and any of them may get the next piece. */
export const piecesOf = (platform: Platform, uploadId: string): Pieces =>
  (platform.config.s3 ? piecesInBucket : piecesOnDisk)(platform, uploadId);
