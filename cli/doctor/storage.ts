import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Config } from '../../api/platform/config.ts';
import { DATA_FOLDER_REMEDY } from '../../api/platform/data-folder.ts';
import { newId } from '../../api/platform/ids.ts';
import { openStorage, type Storage } from '../../api/platform/storage/index.ts';
import { KB } from '../../api/platform/units.ts';
import { bucketRemedyFor, reasonOf } from '../reasons.ts';
import { fault, ok, type Findings } from './finding.ts';

/** Does what an upload, a player and a deletion would, with a small file of its own. */
async function tryOut(storage: Storage) {
  const key = `doctor-${newId()}`;
  const content = randomBytes(4 * KB);
  await storage.put(key, Readable.from([content]));
  try {
    const whole = await buffer(await storage.read(key));
    if (!whole.equals(content)) throw new Error('A file came back changed.');
    const part = await buffer(await storage.read(key, { start: 100, end: 199 }));
    if (!part.equals(content.subarray(100, 200))) throw new Error('A range came back wrong.');
  } finally {
    await storage.remove(key);
  }
  for await (const left of storage.list(key)) throw new Error(`${left.key} was not removed.`);
}

export async function* checkStorage(config: Config): Findings {
  const { s3, dataDir } = config;
  const place = s3 ? `${s3.endpoint}/${s3.bucket}/${s3.prefix}` : join(dataDir, 'media');
  // Made by another user than the site's, the folder would break every upload.
  if (!s3 && !existsSync(place)) {
    yield ok(`${place} will be made at the first upload.`);
    return;
  }
  try {
    await tryOut(await openStorage(config));
    yield ok(`A test file was written to ${place}, read whole and in part, and removed.`);
  } catch (error) {
    const remedy = s3
      ? (bucketRemedyFor(error) ?? 'Check that the store is running, and S3_URL.')
      : DATA_FOLDER_REMEDY;
    yield fault(`Media cannot be kept in ${place}. ${reasonOf(error)}`, remedy);
  }
}
