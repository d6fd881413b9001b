import { mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import { StartError, type Config } from '../config.ts';
import { newId } from '../ids.ts';
import type { Log } from '../log.ts';
import { freeBytesAt } from '../disk.ts';
import { describeBytes } from '../units.ts';
import type { Database } from './index.ts';
import { appliedMigrations } from './migrate.ts';

const KEPT_COPIES = 3;

async function requireRoom(db: Database, folder: string) {
  const { rows } = await sql<{ bytes: number }>`
    select (page_count - freelist_count) * page_size as bytes
    from pragma_page_count, pragma_freelist_count, pragma_page_size`.execute(db);
  // The migration may write as much again to its log.
  const neededBytes = 2 * (rows[0]?.bytes ?? 0);
  const freeBytes = await freeBytesAt(folder);
  if (freeBytes >= neededBytes) return;
  throw new StartError(
    `This release copies the database to ${folder} before upgrading it. That needs ` +
      `${describeBytes(neededBytes)}, and ${describeBytes(freeBytes)} is free. ` +
      'Nothing was changed: make room, then start again.',
  );
}

/** A copy is named for its format, so a start that keeps failing never pushes an older one out. */
export async function copyBeforeUpgrade(db: Database, from: string, config: Config, log: Log) {
  const folder = join(config.dataDir, 'before-upgrade');
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await requireRoom(db, folder);

  const path = join(folder, `${from}.db`);
  const draft = `${path}.${newId()}`;
  try {
    await using file = await open(draft, 'wx', 0o600);
    await sql`vacuum into ${draft}`.execute(db);
    await file.sync();
    // Another process that started with this one has migrated since, and has made its own copy.
    if ((await appliedMigrations(db)).at(-1) !== from) return;
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
  log.info(`Copied the database to ${path} before upgrading it`);

  const names = (await readdir(folder)).sort();
  const kept = names.filter((name) => name.endsWith('.db') && name <= `${from}.db`);
  // Drafts of this format may be another process's. Older ones were left by a crash.
  const outdated = names.filter((name) => name < from && !kept.slice(-KEPT_COPIES).includes(name));
  for (const name of outdated) await rm(join(folder, name), { force: true });
}
