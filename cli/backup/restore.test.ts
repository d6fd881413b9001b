import { existsSync } from 'node:fs';
import {
  mkdir,
  readdir,
  readFile,
  rename,
  rm,
  symlink,
  truncate,
  writeFile,
} from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { parseConfig } from '../../api/platform/config.ts';
import { appliedMigrations, migrate, migrationsUpTo } from '../../api/platform/database/migrate.ts';
import { captureLog, openSite } from '../../tests/support/api.ts';
import { backUp, emptyPlace, interruptedAt, restore } from '../../tests/support/backups.ts';
import { contentOf } from '../../tests/support/site-content.ts';
import { writeJsonLines } from './json-lines.ts';
import { writeManifest } from './manifest.ts';
import { withDatabase } from './site.ts';

async function openSaved() {
  const site = await openSite();
  await site.member('ada');
  await site.platform.storage.put('audio/one', Readable.from(['First']));
  return { site, settings: site.settings, backup: await backUp(site.settings) };
}

async function rewrite({ folder, manifest }, changes) {
  await rm(join(folder, 'manifest.json'));
  await writeManifest({ folder, manifest: { ...manifest, ...changes } });
}

test('the admin is told when the last backup was made', async () => {
  const site = await openSite();
  const root = await site.admin();
  const backedUpAt = async () => (await root.get('/api/admin/system')).body.backed_up_at;
  expect(await backedUpAt()).toBeNull();
  for (let run = 0; run < 2; run += 1) {
    const { manifest } = await backUp(site.settings);
    expect(await backedUpAt()).toBe(manifest.created_at);
  }
});

test('a spoiled backup is refused before anything is touched', async () => {
  const { backup } = await openSaved();
  const place = await emptyPlace();
  const flip = (path) => readFile(path).then((file) => writeFile(path, file.fill(~file[2], 2, 3)));
  const replace = (from, to) => (path) =>
    readFile(path, 'utf8').then((text) => writeFile(path, text.replace(from, to)));
  const linkAway = (path) => rename(path, `${path}.real`).then(() => symlink(`${path}.real`, path));
  const faults = [
    ['media/audio/one', flip, 'media/audio/one does not match its checksum.'],
    ['media/audio/one', rm, 'media/audio/one is missing.'],
    ['media/audio/one', linkAway, 'media/audio/one is not a plain file.'],
    ['database/users.jsonl.gz', flip, 'database/users.jsonl.gz does not match its checksum.'],
    ['files.jsonl.gz', (path) => truncate(path, 20), 'files.jsonl.gz does not match its checksum.'],
    ['secret.key', flip, 'secret.key does not match its checksum.'],
    ['manifest.json', (path) => truncate(path, 500), 'manifest.json is cut off'],
    ['manifest.json', replace('"handle"', '"handlf"'), 'manifest.json has been changed.'],
    ['manifest.json', replace('"users"', '"../users"'), /no valid "tables\.\d+\.name"/],
    ['manifest.json', replace('"format": 1', '"format": 2'), 'is from a newer release'],
    ['manifest.json', rm, 'is not a whole backup: it has no manifest.json.'],
  ];

  for (const [name, spoil, message] of faults) {
    const path = join(backup.folder, name);
    const whole = await readFile(path);
    await spoil(path);
    await expect(restore(backup, place)).rejects.toThrow(message);
    await rm(path, { force: true });
    await writeFile(path, whole);
  }
  for (const key of ['../secret.key', '/one', 'a\\..\\b', 'C:one']) {
    const list = join(backup.folder, 'files.jsonl.gz');
    await rm(list);
    const entry = { area: 'media', key, ...backup.manifest.secret, modified_at: 0 };
    const checksum = await writeJsonLines(list, Readable.from([entry]));
    await rewrite(backup, { files: { ...backup.manifest.files, ...checksum } });
    await expect(restore(backup, place)).rejects.toThrow('files.jsonl.gz has the bad entry');
  }
  await rewrite(backup, { version: '9.0.0', migration: '9999-later' });
  await expect(restore(backup, place)).rejects.toThrow(
    'newer release of Skywave (9.0.0, migration 9999-later)',
  );
  expect(existsSync(place.DATA_DIR)).toBe(false);
});

test('a site is replaced only when stopped and told to, and what it held is set aside', async () => {
  const { site, settings, backup } = await openSaved();
  const saved = await contentOf(settings);
  await site.member('bob');
  await site.platform.storage.put('audio/one', Readable.from(['Other']));
  await site.platform.storage.put('audio/two', Readable.from(['Later']));
  const later = await contentOf(settings);

  await expect(restore(backup, settings, { force: true })).rejects.toThrow('is in use. Stop every');
  await site.close();
  await expect(restore(backup, settings)).rejects.toThrow('already holds data');
  expect(await contentOf(settings)).toEqual(later);

  await restore(backup, settings, { force: true });
  expect(await contentOf(settings)).toEqual(saved);
  const [stamp] = await readdir(join(settings.DATA_DIR, 'replaced'));
  expect(await contentOf({ DATA_DIR: join(settings.DATA_DIR, 'replaced', stamp) })).toEqual(later);
});

test('an interrupted restore over a damaged database does not start, and can be run again', async () => {
  const { settings, backup } = await openSaved();
  const place = await emptyPlace();
  await mkdir(place.DATA_DIR);
  await writeFile(join(place.DATA_DIR, 'skywave.db'), 'Not a database. '.repeat(50));

  const task = interruptedAt('Writing files');
  await expect(restore(backup, place, { force: true, task })).rejects.toThrow('Interrupted');
  await expect(openSite(place)).rejects.toThrow('"skywave restore" has not finished');

  await restore(backup, place);
  expect(await contentOf(place)).toEqual(await contentOf(settings));
});

test('a restore that resumes with another backup keeps the key that the first set aside', async () => {
  const { site, settings } = await openSaved();
  await site.close();
  const [wrong, right] = [await openSaved(), await openSaved()];

  const task = interruptedAt('Writing files');
  await expect(restore(wrong.backup, settings, { force: true, task })).rejects.toThrow(
    'Interrupted',
  );
  await restore(right.backup, settings);

  const [stamp] = await readdir(join(settings.DATA_DIR, 'replaced'));
  const kept = await readFile(join(settings.DATA_DIR, 'replaced', stamp, 'secret.key'), 'utf8');
  expect(kept).toBe(site.platform.secret);
});

test('a backup leaves an older database as it is, and a restore migrates it', async () => {
  const old = await emptyPlace({ SECRET_KEY: 'k'.repeat(32) });
  const inOld = (use) => withDatabase(parseConfig(old), captureLog().log, use);
  await mkdir(old.DATA_DIR);
  await inOld(async (db) => {
    await migrate(db, migrationsUpTo('0005-recordings'));
    await db.updateTable('site').set({ name: 'Older' }).execute();
  });

  const backup = await backUp(old);
  expect(await inOld(appliedMigrations)).toHaveLength(5);
  const place = await emptyPlace();
  await restore(backup, place);

  const { guest, logged } = await openSite(place);
  expect(logged).toEqual([]);
  expect((await guest.get('/api/site')).body.name).toBe('Older');
});
