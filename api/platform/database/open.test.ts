import fs, { mkdir, readdir, readFile, stat, truncate, writeFile } from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { captureLog, openSite, scratchFolder } from '../../../tests/support/api.ts';
import { createSqliteDatabase } from '../../../tests/support/database.ts';
import { parseConfig } from '../config.ts';
import { openDatabase } from './index.ts';
import { migrate, migrationsUpTo } from './migrate.ts';

async function oldDataFolder() {
  const DATA_DIR = await scratchFolder();
  const old = openDatabase(parseConfig({ DATA_DIR }), captureLog().log);
  await migrate(old, migrationsUpTo('0005-recordings'));
  await old.updateTable('site').set({ name: 'Before' }).execute();
  await old.destroy();
  return DATA_DIR;
}

test('an upgrade copies SQLite first, says where, and keeps the last three copies', async () => {
  const DATA_DIR = await oldDataFolder();
  const folder = join(DATA_DIR, 'before-upgrade');
  await mkdir(folder);
  for (const name of ['0001-initial.db', '0002-teams.db', '0003-schedule.db', '0004-live.db.x']) {
    await writeFile(join(folder, name), '');
  }

  const { logged } = await openSite({ DATA_DIR });

  const path = join(folder, '0005-recordings.db');
  expect(logged[0].msg).toBe(`Copied the database to ${path} before upgrading it`);
  expect(await readdir(folder)).toEqual([
    '0002-teams.db',
    '0003-schedule.db',
    '0005-recordings.db',
  ]);
  expect((await stat(path)).mode & 0o777).toBe(0o600);
  const copy = new Sqlite(path);
  const kept = copy
    .prepare('select site.name, count(*) as count from site, kysely_migration')
    .get();
  copy.close();
  expect(kept).toEqual({ name: 'Before', count: 5 });
});

test('an upgrade with no room for its copy says so, and changes nothing', async () => {
  const DATA_DIR = await oldDataFolder();
  const path = join(DATA_DIR, 'skywave.db');
  const before = await readFile(path);
  // Enough for the copy, but not for the migration's log as well.
  const disk = vi.spyOn(fs, 'statfs').mockResolvedValue({ bavail: before.length, bsize: 1 });
  syncBuiltinESMExports();
  onTestFinished(() => {
    disk.mockRestore();
    syncBuiltinESMExports();
  });

  await expect(openSite({ DATA_DIR })).rejects.toThrow('Nothing was changed: make room');
  expect((await readFile(path)).equals(before)).toBe(true);
  expect(await readdir(join(DATA_DIR, 'before-upgrade'))).toEqual([]);
});

test.each([
  ['is not a SQLite file', (path) => writeFile(path, 'Notes for Friday. '.repeat(50))],
  ['is damaged', (path) => truncate(path, 20_000)],
])('a database that %s is named as such, and left alone', async (fault, spoil) => {
  const DATA_DIR = await scratchFolder();
  const path = join(DATA_DIR, 'skywave.db');
  await createSqliteDatabase(DATA_DIR);
  await spoil(path);
  const before = await readFile(path);

  await expect(openSite({ DATA_DIR })).rejects.toThrow(`The database ${path} ${fault}. Put a`);
  expect((await readFile(path)).equals(before)).toBe(true);
});
