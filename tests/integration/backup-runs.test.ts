import {
  appendFile,
  mkdir,
  readdir,
  readFile,
  rm,
  stat,
  utimes,
  writeFile,
} from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { isCleanUpPaused, pauseCleanUp } from '../../api/platform/clean-up-pause.ts';
import { createProgram, openSite, passTime, scratchFolder } from '../support/api.ts';
import { backUp, emptyPlace, interruptedAt, quietTask, restore } from '../support/backups.ts';
import { openStation } from '../support/recordings.ts';
import { framesOf, mp3Stream } from '../support/streams.ts';
import { findBackup } from '../../cli/backup/shelf.ts';
import { verifyBackup } from '../../cli/backup/verify.ts';

async function openShelf(settings = {}) {
  const site = await openSite(settings);
  const put = (key, text) => site.platform.storage.put(key, Readable.from([text]));
  await put('audio/one', 'First');
  return { site, put, shelf: join(await scratchFolder(), 'backups') };
}

test('a backup is private, and holds a SECRET_KEY from the settings', async () => {
  const SECRET_KEY = 'a sample key that is long enough to pass';
  const { site, shelf } = await openShelf({ SECRET_KEY });
  const backup = await backUp(site.settings, { shelf });

  for (const name of ['', ...(await readdir(shelf, { recursive: true }))]) {
    const file = await stat(join(shelf, name));
    expect(file.mode & 0o777, name).toBe(file.isFile() ? 0o600 : 0o700);
  }
  const place = await emptyPlace();
  await expect(restore(backup, { ...place, SECRET_KEY: 'x'.repeat(32) })).rejects.toThrow(
    'SECRET_KEY is not the key of the site in this backup.',
  );
  await restore(backup, place);
  expect((await openSite(place)).platform.secret).toBe(SECRET_KEY);
});

test('the next backup copies only what changed, and stands without the earlier one', async () => {
  const { site, put, shelf } = await openShelf();
  await put('audio/two', 'Second');
  await put('audio/three', 'Third');
  const first = await backUp(site.settings, { shelf });
  await put('audio/two', 'Again!');
  await utimes(join(site.config.dataDir, 'media/audio/two'), 1, 1);
  await appendFile(join(first.folder, 'media/audio/three'), 'spoiled');

  const second = await backUp(site.settings, { shelf, keep: 1 });

  expect([first.copiedBytes, second.copiedBytes]).toEqual([16, 11]);
  expect(await readdir(shelf)).toEqual([basename(second.folder)]);
  await verifyBackup(await findBackup(shelf), quietTask());
  expect(await readFile(join(second.folder, 'media/audio/two'), 'utf8')).toBe('Again!');
  expect((await backUp(site.settings, { shelf, full: true })).copiedBytes).toBe(16);
});

test("a backup that fails leaves nothing, and clears away a killed one's draft", async () => {
  const { site, shelf } = await openShelf();
  const killed = join(shelf, 'skywave-2020-01-01T00-00-00.000Z.unfinished');
  await mkdir(killed, { recursive: true });
  await utimes(killed, 1, 1);
  await writeFile(join(shelf, 'notes.txt'), 'Mine');

  const task = interruptedAt('Copying files');
  await expect(backUp(site.settings, { shelf, task })).rejects.toThrow('Interrupted');

  expect(await readdir(shelf)).toEqual(['notes.txt']);
  expect(await isCleanUpPaused(site.db)).toBe(false);
});

test('a backup refuses a full disk, its own media folder, and settings that miss the site', async () => {
  const { site } = await openShelf();
  const { settings } = site;
  const media = join(settings.DATA_DIR, 'media');
  await expect(backUp({ ...settings, DISK_RESERVE_MB: '999999999' })).rejects.toThrow(
    'There is no room in',
  );
  await expect(backUp(settings, { shelf: join(media, 'copies') })).rejects.toThrow(
    'is among the files',
  );
  await expect(backUp(await emptyPlace())).rejects.toThrow('There is no database in');
  await expect(backUp({ ...settings, SECRET_KEY: 'x'.repeat(32) })).rejects.toThrow(
    'SECRET_KEY is not the key',
  );
  await createProgram(await site.member());
  await rm(media, { recursive: true });
  await expect(backUp(settings)).rejects.toThrow(
    `The site has programs, but ${media} holds no file.`,
  );
});

test('a backup is not put where it would be removed, and warns inside the data folder', async () => {
  const { settings } = await openSite();
  const to = (...path: string[]) => backUp(settings, { shelf: join(...path) });
  await expect(to(settings.DATA_DIR, 'scratch/copies')).rejects.toThrow('that the site manages');
  await expect(to(settings.DATA_DIR, 'secret.key')).rejects.toThrow('is a file.');

  const task = quietTask();
  const { folder } = await backUp(settings, { shelf: join(settings.DATA_DIR, 'backups'), task });
  expect(task.said).toEqual([
    'This backup is inside DATA_DIR, and would be lost with it. Copy it elsewhere.',
  ]);
  await expect(to(folder, 'more')).rejects.toThrow(`${folder} is a backup`);
});

test("a restore into another user's folder says how to hand the files over", async () => {
  const backup = await backUp((await openSite()).settings);
  const getuid = vi.spyOn(process, 'getuid').mockReturnValue(54321);
  onTestFinished(() => getuid.mockRestore());
  const task = quietTask();
  await restore(backup, await emptyPlace(), { task });
  expect(task.said).toEqual([expect.stringMatching(/first run: chown -R \d+:\d+ .*data$/)]);
});

test('a recording that waits is an episode after a restore, and keeps its files during a backup', async () => {
  const { site, begin, episodesOf } = await openStation({});
  const broadcast = await begin();
  broadcast.write(framesOf(mp3Stream({ seconds: 2 })));
  await broadcast.finish();
  const backup = await backUp(site.settings);

  const waiting = () => readdir(join(site.config.dataDir, 'recordings'));
  const pause = await pauseCleanUp(site.db);
  expect(await episodesOf(broadcast)).toHaveLength(1);
  expect(await waiting()).toHaveLength(1);
  await pause[Symbol.asyncDispose]();
  passTime(60_000);
  await site.worker.drain();
  expect(await waiting()).toEqual([]);

  const place = await emptyPlace();
  await restore(backup, place);
  const restored = await openSite(place);
  expect(await isCleanUpPaused(restored.db)).toBe(false);
  await restored.worker.drain();
  const assets = restored.db.selectFrom('audio_assets').where('role', '=', 'original');
  const [{ duration_seconds }] = await assets.selectAll().execute();
  expect(duration_seconds).toBeCloseTo(2, 0);
});
