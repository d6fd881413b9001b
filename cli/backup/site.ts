// A site's data as it lies. Unlike a start, looking at it here creates and migrates nothing.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { StartError, type Config } from '../../api/platform/config.ts';
import { openDatabase, sqlitePath, type Database } from '../../api/platform/database/index.ts';
import { checkDatabase, describeDatabase, explainFault } from '../../api/platform/database/open.ts';
import type { Log } from '../../api/platform/log.ts';
import { folderStorage } from '../../api/platform/storage/folder.ts';
import { openStorage, type Storage } from '../../api/platform/storage/index.ts';
import { engineFor, engineOf } from './database/tables.ts';

export const AREAS = ['media', 'recordings'] as const;

export interface FileArea {
  name: (typeof AREAS)[number];
  storage: Storage;
  /** Undefined for a bucket. */
  folder: string | undefined;
}

export async function openMedia(config: Config): Promise<FileArea> {
  const folder = config.s3 ? undefined : join(config.dataDir, 'media');
  return { name: 'media', storage: await openStorage(config), folder };
}

export async function openAreas(config: Config): Promise<FileArea[]> {
  const folder = join(config.dataDir, 'recordings');
  return [await openMedia(config), { name: 'recordings', storage: folderStorage(folder), folder }];
}

export const hasNoDatabase = (config: Config) =>
  !config.databaseUrl && !existsSync(sqlitePath(config));

export async function withDatabase<Result>(
  config: Config,
  log: Log,
  use: (db: Database) => Promise<Result>,
) {
  const db = openDatabase(config, log);
  return use(db).finally(() => db.destroy());
}

export async function isEmpty(storage: Storage) {
  const keys = storage.list('')[Symbol.asyncIterator]();
  const { done } = await keys.next();
  await keys.return?.();
  return Boolean(done);
}

/** Refuses settings that lead to no site, or to half of one, as a timer's often do. */
export async function requireSite(config: Config, log: Log) {
  const refuse = (fault: string) =>
    new StartError(
      `${fault} Run this with the site's settings, or in the folder of its .env file.`,
    );
  if (hasNoDatabase(config)) throw refuse(`There is no database in ${config.dataDir}.`);

  const { sizeBytes, hasCovers } = await withDatabase(config, log, async (db) => {
    const { applied } = await checkDatabase(db, config);
    if (applied.length === 0) throw refuse(`${describeDatabase(config)} is empty.`);
    const cover = await db.selectFrom('programs').select('cover_id').limit(1).executeTakeFirst();
    return { sizeBytes: await engineOf(db).sizeBytes(db), hasCovers: cover !== undefined };
  }).catch((error: unknown) => {
    throw explainFault(config, error);
  });
  const media = await openMedia(config);
  if (hasCovers && (await isEmpty(media.storage))) {
    throw refuse(`The site has programs, but ${media.folder ?? 'its bucket'} holds no file.`);
  }
  return { databaseBytes: sizeBytes };
}

export async function requireStopped(config: Config, log: Log) {
  let isInUse;
  try {
    isInUse = await engineFor(config).isInUse(config, log);
  } catch (error) {
    throw explainFault(config, error);
  }
  if (!isInUse) return;
  throw new StartError(
    `${describeDatabase(config)} is in use. Stop every Skywave process of the site, then try again.`,
  );
}
