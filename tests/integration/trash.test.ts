import { readdir, readFile, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { getCleanUpState, purgeTrash } from '../../api/clean-up/index.ts';
import { DAY_MS } from '../../api/platform/units.ts';
import { bodyOf, createEpisode, openSite, scratchFolder } from '../support/api.ts';
import { mp3File } from '../support/audio.ts';
import { addStrays, storedKeys, trashedKeys } from '../support/clean-up.ts';
import { serveOnLoopback } from '../support/api-server.ts';
import { runSkywave } from '../support/run-command.ts';
import { startSeaweed } from '../support/seaweed.ts';

async function runTrash(settings, cwd: string, ...args: string[]) {
  const { code, stdout, stderr } = await runSkywave(['trash', ...args], { cwd, settings });
  return { code, output: stdout + stderr };
}

test("an operator gets a deleted episode's audio back, then empties the trash", async () => {
  const site = await openSite();
  const folder = await scratchFolder();
  const trash = (...args) => runTrash(site.settings, folder, ...args);
  const ada = await site.member();
  const audio = await mp3File({ seconds: 2 });
  const { id } = await createEpisode(ada, { title: 'The Tide', audio });
  bodyOf(await ada.post('/api/episodes/delete', { id }));
  const [key] = await trashedKeys(site);

  expect((await trash()).output).toMatch(
    new RegExp(`${key} +[\\d.]+ kB .* Night Shift: The Tide \\(MP3 original\\)`),
  );
  await trash('copy', key);
  const name = `${key.slice('audio/'.length)}.mp3`;
  expect((await readFile(join(folder, name))).equals(audio)).toBe(true);
  expect(await trash('copy', key)).toEqual({
    code: 1,
    output: `${name} exists. Choose another name.\n`,
  });

  expect(await trash('empty')).toEqual({ code: 1, output: expect.stringContaining('Add --yes') });
  expect(await storedKeys(site)).toContain(key);
  expect((await trash('empty', '--yes')).output).toContain('Deleted 1 file');
  expect(await storedKeys(site)).not.toContain(key);
});

test('a mass deletion is confirmed only after its numbers were shown', async () => {
  const site = await openSite();
  const { dataDir } = site.config;
  const strays = await addStrays(site, 3);
  for (const key of strays) await utimes(join(dataDir, 'media', key), 1, 1);
  const confirm = () => runTrash(site.settings, dataDir, 'sweep', '--confirm');

  expect(await confirm()).toEqual({
    code: 1,
    output: expect.stringContaining('refused to trash 3 files'),
  });
  expect(await trashedKeys(site)).toEqual([]);
  expect((await confirm()).code).toBe(0);
  expect(await trashedKeys(site)).toEqual(strays);
});

test('a store that refuses is named with its remedy, and no stack trace', async () => {
  const { settings } = await openSite();
  const origin = await serveOnLoopback((_request, response) =>
    response.writeHead(403).end('<Error><Code>InvalidAccessKeyId</Code></Error>'),
  );
  const store = { S3_URL: `${origin}/skywave`, S3_ACCESS_KEY: 'old', S3_SECRET_KEY: 'older' };

  const { code, output } = await runTrash({ ...settings, ...store }, settings.DATA_DIR, 'sweep');
  expect([code, output.split('\n').slice(-2)]).toEqual([
    1,
    ['The store answered with InvalidAccessKeyId. Check S3_ACCESS_KEY.', ''],
  ]);
});

test('in the wrong folder it makes no site', async () => {
  const folder = await scratchFolder();

  expect(await runTrash({}, folder)).toEqual({
    code: 1,
    output: expect.stringContaining('There is no site'),
  });
  expect(await readdir(folder)).toEqual([]);
});

test("in a bucket, removed and orphaned files are purged, and another site's stay", async () => {
  const store = await startSeaweed();
  onTestFinished(store.stop);
  const site = await openSite(store.settings);
  const neighbour = await openSite(store.settingsUnder('other'));
  await addStrays(neighbour, 1);
  const ada = await site.member();
  const { program_id } = await createEpisode(ada);
  const kept = await storedKeys(site);
  const { id } = await createEpisode(ada, { program_id });
  bodyOf(await ada.post('/api/episodes/delete', { id }));
  await addStrays(site, 1);

  // The store refuses a signature from a clock that is days ahead, so the files age instead.
  const { list } = site.platform.storage;
  vi.spyOn(site.platform.storage, 'list').mockImplementation(async function* (key) {
    for await (const file of list(key)) yield { ...file, modifiedAt: file.modifiedAt - 2 * DAY_MS };
  });
  await site.worker.drain();
  expect(await getCleanUpState(site.db)).toMatchObject({
    trash: { file_count: 2 },
    missing_count: 0,
  });
  expect(await storedKeys(site)).toHaveLength(kept.length + 2);
  await site.db.updateTable('trash').set({ purge_at: Date.now() }).execute();
  await purgeTrash(site.platform, site.inventory);
  expect(await storedKeys(site)).toEqual(kept);
}, 90_000);
