import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { bodyOf, createEpisode, openSite, passTime, upload } from '../../tests/support/api.ts';
import { addStrays, storedKeys, trashedKeys } from '../../tests/support/clean-up.ts';
import { pauseCleanUp } from '../platform/clean-up-pause.ts';
import { discardFile, moveToTrash, takeFromTrash } from '../platform/trash.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../platform/units.ts';
import { confirmPurge, listTrash, purgeTrash } from './index.ts';

async function siteWithDeletedEpisode() {
  const site = await openSite();
  const [ada, root] = [await site.member(), await site.admin()];
  const episode = await createEpisode(ada, { title: 'The Tide' });
  const asset = await site.db.selectFrom('audio_assets').selectAll().executeTakeFirstOrThrow();
  bodyOf(await ada.post('/api/episodes/delete', { id: episode.id }));
  await site.worker.drain();
  const state = async () => bodyOf(await root.get('/api/admin/clean-up'));
  return { site, ada, root, episode, asset, key: `audio/${asset.id}`, state };
}

/** Holds the next deletion halfway. */
function holdRemoval({ platform: { storage } }) {
  const { remove } = storage;
  const [begun, allowed] = [Promise.withResolvers(), Promise.withResolvers()];
  vi.spyOn(storage, 'remove').mockImplementationOnce(async (key) => {
    begun.resolve(undefined);
    await allowed.promise;
    await remove(key);
  });
  return { begun: begun.promise, allow: allowed.resolve };
}

test("a deleted episode's audio is kept whole under its title for 30 days, and no longer", async () => {
  const { site, ada, episode, asset, key, state } = await siteWithDeletedEpisode();

  expect(await listTrash(site.db, ['TIDE', 'mp3'], 10)).toMatchObject([
    { key, kind: 'MP3 original', title: 'Night Shift: The Tide' },
  ]);
  expect(await listTrash(site.db, ['%'], 10)).toEqual([]);
  expect((await state()).trash).toEqual({ file_count: 1, size_bytes: asset.size_bytes });
  expect((await ada.get(new URL(episode.audio_url).pathname)).status).toBe(404);
  expect(bodyOf(await ada.get('/api/user/storage')).used_bytes).toBe(0);

  passTime(30 * DAY_MS - HOUR_MS);
  await site.worker.drain();
  expect(await buffer(await site.platform.storage.read(key))).toHaveLength(asset.size_bytes);
  passTime(HOUR_MS);
  await site.worker.drain();
  expect(await storedKeys(site)).toEqual([expect.stringMatching(/^covers\//)]);
  expect(await trashedKeys(site)).toEqual([]);
});

test('an admin empties the trash, which waits for a backup and is in the audit log', async () => {
  const { site, root, key, state } = await siteWithDeletedEpisode();
  const pause = await pauseCleanUp(site.db);

  expect((await root.delete('/api/admin/trash')).status).toBe(204);
  await site.worker.drain();
  expect(await storedKeys(site)).toContain(key);
  expect(await state()).toMatchObject({
    is_paused: true,
    trash: { file_count: 0 },
    deleting: { file_count: 1 },
  });
  expect(bodyOf(await root.get('/api/admin/audit')).data).toMatchObject([{ kind: 'trash.empty' }]);

  await pause[Symbol.asyncDispose]();
  passTime(5 * MINUTE_MS);
  await site.worker.drain();
  expect(await storedKeys(site)).not.toContain(key);
  expect(await state()).toMatchObject({ is_paused: false, deleting: { file_count: 0 } });
});

test('a full disk points to the trash, if that holds something', async () => {
  const { site, ada, root } = await siteWithDeletedEpisode();
  const full = await openSite({ ...site.settings, DISK_RESERVE_MB: '999999999' });
  const refusal = () => full.platform.scratch.requireRoom(1).catch(({ message }) => message);

  expect(await refusal()).toContain('Ask the admin to empty the trash');
  await root.delete('/api/admin/trash');
  await site.worker.drain();
  expect(await refusal()).not.toContain('trash');
  await upload(ada);
});

test('a key that a row refers to again leaves the trash, and keeps its file', async () => {
  const { site, ada, root, episode, asset, key } = await siteWithDeletedEpisode();
  const other = await createEpisode(ada, { program_id: episode.program_id });
  const tail = { ...asset, id: `${asset.id}t`, episode_id: other.id, tail_of: asset.id };
  await site.db.insertInto('audio_assets').values(tail).execute();

  await root.delete('/api/admin/trash');
  await site.worker.drain();
  expect(await storedKeys(site)).toContain(key);
  expect(await trashedKeys(site)).toEqual([]);
});

test('unfinished work goes at once, but not during a backup', async () => {
  const site = await openSite();
  const [key] = await addStrays(site, 1);
  const pause = await pauseCleanUp(site.db);
  await discardFile(site.platform, key);
  await site.worker.drain();
  expect(await storedKeys(site)).toEqual([key]);

  await pause[Symbol.asyncDispose]();
  await purgeTrash(site.platform, site.inventory);
  expect(await storedKeys(site)).toEqual([]);
});

test.each([
  ['a backup', (db) => pauseCleanUp(db).then((pause) => pause[Symbol.asyncDispose]())],
  ['writing the key again', takeFromTrash],
])('%s waits for a deletion that has begun', async (_, begin) => {
  const site = await openSite();
  const [key] = await addStrays(site, 1);
  await discardFile(site.platform, key);
  const removal = holdRemoval(site);
  const purging = purgeTrash(site.platform, site.inventory);
  await removal.begun;

  const seen = begin(site.db, key).then(() => storedKeys(site));
  // Long enough for one that does not wait to get ahead.
  await sleep(30);
  removal.allow(undefined);
  expect(await seen).toEqual([]);
  await purging;
});

test('a file that cannot be deleted is tried again, and holds up no other', async () => {
  const site = await openSite();
  for (const key of await addStrays(site, 3)) await discardFile(site.platform, key);
  vi.spyOn(site.platform.storage, 'remove').mockRejectedValueOnce(new Error('Permission denied'));

  await site.worker.drain();
  expect(await storedKeys(site)).toHaveLength(1);
  passTime(HOUR_MS);
  await site.worker.drain();
  expect(await storedKeys(site)).toEqual([]);
});

test('a purge that would leave nothing in use waits for an operator', async () => {
  const site = await openSite();
  const root = await site.admin();
  const keys = await addStrays(site, 2);
  for (const key of keys) await moveToTrash(site.platform, key, 'Audio');

  passTime(31 * DAY_MS);
  await site.worker.drain();
  await purgeTrash(site.platform, site.inventory);
  expect(await storedKeys(site)).toEqual(keys);
  expect(bodyOf(await root.get('/api/admin/clean-up')).refusals).toMatchObject([
    { step: 'purge', file_count: 2, size_bytes: 10, used_count: 0 },
  ]);
  expect(site.logged.filter(({ level }) => level === 'error')).toMatchObject([
    { msg: expect.stringMatching(/refused to delete 2 files.*skywave trash sweep --confirm/) },
  ]);

  await confirmPurge(site.db);
  await purgeTrash(site.platform, site.inventory);
  expect(await storedKeys(site)).toEqual([]);
  expect(bodyOf(await root.get('/api/admin/clean-up')).refusals).toEqual([]);
});
