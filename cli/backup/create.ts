import { access } from 'node:fs/promises';
import { join } from 'node:path';
import { causeOf } from '../../api/platform/cause.ts';
import { pauseCleanUp } from '../../api/platform/clean-up-pause.ts';
import { StartError, type Config } from '../../api/platform/config.ts';
import { hasTable } from '../../api/platform/database/dialect.ts';
import type { Database } from '../../api/platform/database/index.ts';
import { findSecret } from '../../api/platform/secrets.ts';
import { hasKeyOnRecord, requireSiteKey } from '../../api/platform/key-check.ts';
import { isoTime } from '../../api/platform/units.ts';
import { VERSION } from '../../api/platform/version.ts';
import { writePrivately } from './checksum.ts';
import { withSnapshot } from './database/snapshot.ts';
import type { Rows } from './database/tables.ts';
import { writeJsonLines } from './json-lines.ts';
import { FORMAT, SECRET, tablePath, writeManifest, type Manifest } from './manifest.ts';
import { openReuse } from './reuse.ts';
import { requireRoom } from './room.ts';
import { bytesToCopy, saveFiles } from './save-files.ts';
import { checkShelfPlace } from './shelf-place.ts';
import { listBackups, openDraft, removeBackup } from './shelf.ts';
import { openAreas, requireSite, withDatabase } from './site.ts';
import type { Task } from './task.ts';

interface Options {
  /** Shares no file with the previous backup. */
  full?: boolean;
  /** How many backups stay, with the new one. */
  keep?: number;
}

/** A backup with another key than the site's would restore to a site that cannot start. */
async function requireSecret(db: Database, config: Config) {
  const isRecorded = await hasKeyOnRecord(db);
  const secret = await (isRecorded ? requireSiteKey(db, config) : findSecret(config));
  if (secret) return secret;
  throw new StartError(
    `There is no ${SECRET} in ${config.dataDir}. Set SECRET_KEY as the site has it.`,
  );
}

async function saveRows(source: Rows, draft: string, task: Task) {
  const createdAt = isoTime(Date.now());
  const total = source.tables.reduce((sum, { rows }) => sum + rows, 0);
  using progress = task.count('Saving rows', total);
  async function* counted(name: string) {
    for await (const row of source.read(name)) {
      progress.advance();
      yield row;
    }
  }

  const tables: Manifest['tables'] = [];
  for (const table of source.tables) {
    const path = join(draft, tablePath(table.name));
    tables.push({ ...table, ...(await writeJsonLines(path, counted(table.name), task.signal)) });
  }
  return { migration: source.migration, created_at: createdAt, tables };
}

/** For the admin's system page. A database of an older release has no place for it. */
async function noteBackup(db: Database, made_at: number) {
  if (!(await hasTable(db, 'last_backup'))) return;
  await db
    .insertInto('last_backup')
    .values({ id: 1, made_at })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ made_at }))
    .execute();
}

/** Adds a backup to the shelf. The site may run meanwhile. */
export async function createBackup(config: Config, shelf: string, options: Options, task: Task) {
  const { databaseBytes } = await requireSite(config, task.log);
  const secretKey = await withDatabase(config, task.log, (db) => requireSecret(db, config));
  const areas = await openAreas(config);
  checkShelfPlace(config, shelf, task);

  await using draft = await openDraft(shelf);
  const secret = await writePrivately(join(draft.folder, SECRET), [secretKey]);
  const earlier = await listBackups(shelf, secret.sha256);
  using reuse = await openReuse(options.full ? undefined : earlier[0], draft.folder);
  const expectedBytes = await bytesToCopy(areas, reuse);
  await requireRoom(config, shelf, databaseBytes + expectedBytes);

  // A file is stored before any row names it. So with deletions paused from before the snapshot,
  // a listing after it finds every file that the snapshot needs.
  const { rows, files, copiedBytes } = await withDatabase(config, task.log, async (db) => {
    await using stack = new AsyncDisposableStack();
    if (await hasTable(db, 'clean_up_pauses')) stack.use(await pauseCleanUp(db));
    return {
      rows: await withSnapshot(config, task.log, (source) => saveRows(source, draft.folder, task)),
      ...(await saveFiles(areas, draft.folder, { reuse, expectedBytes }, task)),
    };
  });

  const about = { format: FORMAT, version: VERSION } as const;
  const manifest = { ...about, database_bytes: databaseBytes, secret, files, ...rows };
  await writeManifest({ folder: draft.folder, manifest });
  // If this process slept, another backup may have cleared the draft away as abandoned.
  await access(join(draft.folder, SECRET));
  const folder = await draft.publish();
  await withDatabase(config, task.log, (db) => noteBackup(db, Date.parse(rows.created_at))).catch(
    (error: unknown) =>
      task.say(`The backup is whole, but the site was not told. ${causeOf(error)}`),
  );

  for (const backup of earlier.slice((options.keep ?? Infinity) - 1)) {
    await removeBackup(backup);
    task.say(`Removed ${backup.folder}.`);
  }
  return { folder, manifest, copiedBytes };
}
