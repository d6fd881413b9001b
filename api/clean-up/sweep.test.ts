import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import {
  bodyOf,
  createEpisode,
  formOf,
  openSite,
  passTime,
  picture,
  upload,
} from '../../tests/support/api.ts';
import { addStrays, storedKeys, trashedKeys, unknownKeys } from '../../tests/support/clean-up.ts';
import { newId } from '../platform/ids.ts';
import { listKeys } from '../platform/inventory.ts';
import { moveToTrash } from '../platform/trash.ts';
import { DAY_MS, HOUR_MS } from '../platform/units.ts';
import { getCleanUpState, sweepStorage } from './index.ts';
import { isMassDeletion } from './refusals.ts';

test('every kind of file is known while in use, and not served from the trash', async () => {
  const site = await openSite();
  const root = await site.admin();
  const png = await picture(8).png().toBuffer();
  const episode = await createEpisode(root);
  const { id: uploadId } = await upload(root);
  const send = async (path, fields) => bodyOf(await root.post(`/api${path}`, formOf(fields)));
  const file = Buffer.from('WEBVTT\n\n00:00.000 --> 00:01.000\nHello\n');
  await send(`/episodes/${episode.id}/transcript`, { file });
  const post = await send('/posts', { title: 'News', body: 'Words', picture: png });
  const { logo } = await send('/admin/settings', { logo: png });
  await site.worker.drain();

  const keys = await storedKeys(site);
  const keyIn = (folder) => keys.find((key) => key.startsWith(folder));
  expect(keys.map((key) => key.split('/')[0]).join()).toBe(
    'audio,audio,covers,files,logo,pictures',
  );
  expect(await unknownKeys(site)).toEqual([]);
  expect((await Array.fromAsync(listKeys(site.db, site.inventory, 'needed'))).sort()).toEqual(keys);
  const paths = [
    `/media/${keyIn('covers')}/96.webp`,
    `/media/${keyIn('pictures')}/240.webp`,
    `/media/${episode.id}/${keyIn('files')}.vtt`,
    logo.mark_path,
  ];
  const statuses = () => Promise.all(paths.map(async (path) => (await root.get(path)).status));
  expect(await statuses()).toEqual([200, 200, 200, 200]);

  bodyOf(await root.post('/api/programs/delete', { id: episode.program_id }));
  bodyOf(await root.delete(`/api/posts/${post.id}`));
  bodyOf(await root.delete(`/api/uploads/${uploadId}`));
  bodyOf(await root.post('/api/admin/settings', { remove_logo: true }));
  await site.worker.drain();
  expect(await trashedKeys(site)).toEqual(keys);
  expect(await storedKeys(site)).toEqual(keys);
  expect(await statuses()).toEqual([404, 404, 404, 404]);
});

test("an orphan goes to the trash after a day, others' files stay, and a lost one is told", async () => {
  const site = await openSite();
  const { storage } = site.platform;
  const ada = await site.member();
  const { program_id } = await createEpisode(ada);
  const [lost] = await storedKeys(site);
  await createEpisode(ada, { program_id });
  const strays = await addStrays(site, 1);
  const foreign = [`backups/${newId()}`, `audio-books/${newId()}`, 'files/report.pdf', 'notes.txt'];
  for (const key of foreign) await storage.put(key, Readable.from('theirs'));

  await site.worker.drain();
  expect(await trashedKeys(site)).toEqual([]);
  expect(await getCleanUpState(site.db)).toMatchObject({ missing_count: 0 });

  await storage.remove(lost);
  passTime(DAY_MS + HOUR_MS);
  await site.worker.drain();
  expect(await trashedKeys(site)).toEqual(strays);
  expect(await getCleanUpState(site.db)).toMatchObject({ missing_count: 1, missing_keys: [lost] });

  passTime(30 * DAY_MS);
  await site.worker.drain();
  expect(await unknownKeys(site)).toEqual(foreign.sort());
  expect(await storedKeys(site)).not.toContain(strays[0]);
});

test('an empty database changes nothing until an operator confirms', async () => {
  const site = await openSite();
  const strays = await addStrays(site, 2);

  passTime(2 * DAY_MS);
  await site.worker.drain();
  expect(await trashedKeys(site)).toEqual([]);
  expect((await getCleanUpState(site.db)).refusals).toMatchObject([
    { step: 'sweep', file_count: 2, size_bytes: 10, used_count: 0 },
  ]);
  expect(site.logged).toContainEqual(
    expect.objectContaining({ level: 'error', msg: expect.stringContaining('trash 2 files') }),
  );

  await sweepStorage(site.platform, site.inventory, { isConfirmed: true });
  expect(await trashedKeys(site)).toEqual(strays);
  expect((await getCleanUpState(site.db)).refusals).toEqual([]);
  expect(await storedKeys(site)).toEqual(strays);
  passTime(30 * DAY_MS);
  await site.worker.drain();
  expect(await storedKeys(site)).toEqual([]);
});

test('a database that is doubted purges nothing either, even on its first start', async () => {
  const site = await openSite();
  await createEpisode(await site.member());
  const [removed] = await addStrays(site, 4);
  await moveToTrash(site.platform, removed, 'Audio');

  passTime(31 * DAY_MS);
  await site.worker.drain();
  expect(await storedKeys(site)).toHaveLength(6);
});

test.each([
  ['sweep', 0, 0, false],
  ['sweep', 1, 0, true],
  ['sweep', 2, 2, true],
  ['sweep', 5, 6, false],
  ['sweep', 6, 59, true],
  ['sweep', 100, 1000, false],
  ['sweep', 101, 1_000_000, true],
  ['purge', 1, 0, true],
  ['purge', 20, 1, false],
  ['purge', 21, 20, true],
  ['purge', 5000, 5000, false],
] as const)('a %s of %i files that leaves %i is refused: %s', (step, going, staying, expected) => {
  const deletion = { step, file_count: going, size_bytes: 1, used_count: staying };
  expect(isMassDeletion(deletion)).toBe(expected);
});
