import { expect, test } from 'vitest';
import {
  bodyOf,
  createEpisode,
  createProgram,
  openSite,
  picture,
} from '../../../tests/support/api.ts';
import { wavFile } from '../../../tests/support/audio.ts';

async function openShow(settings = {}) {
  const site = await openSite(settings);
  const ada = await site.member();
  const { id } = await createProgram(ada);
  const checks = async () => bodyOf(await ada.get(`/api/programs/${id}/readiness`)).data;
  return {
    site,
    ada,
    id,
    save: (changes) => ada.post(`/api/programs/${id}/feed-settings`, changes),
    check: async (name) => (await checks()).find((check) => check.id === name),
    misses: async () =>
      (await checks()).filter(({ advice }) => advice).map((check) => `${check.id} ${check.state}`),
  };
}

test('a new program becomes ready by following the advice', async () => {
  const { ada, id, save, misses } = await openShow();
  await createEpisode(ada, { program_id: id, status: 'draft' });
  expect(await misses()).toEqual([
    'description failed',
    'episodes failed',
    'art warning',
    'email warning',
  ]);

  const cover = await picture(8).png().toBuffer();
  await ada.post('/api/programs/update', { id, description: 'Late talk.', cover });
  await createEpisode(ada, { program_id: id });
  await save({ publishes_email: true });
  expect(await misses()).toEqual([]);
});

test.each(['http://radio.example.org', 'https://localhost:4000'])(
  'directories cannot reach %s',
  async (SITE_URL) => {
    const { check } = await openShow({ SITE_URL });
    expect(await check('address')).toMatchObject({
      state: 'failed',
      advice: expect.stringContaining('SITE_URL'),
    });
  },
);

test('a serial is told which episodes lack a number', async () => {
  const { ada, id, save, check } = await openShow();
  await createEpisode(ada, { program_id: id, title: 'One', number: 1 });
  await createEpisode(ada, { program_id: id, title: 'Two' });
  expect(await check('numbering')).toBeUndefined();
  await save({ show_type: 'serial' });
  expect((await check('numbering')).advice).toMatch(/This concerns “Two”\.$/);
});

test('a WAV episode counts once it is an MP3', async () => {
  const { site, ada, id, misses } = await openShow();
  await createEpisode(ada, { program_id: id, audio: wavFile({ seconds: 1 }) });
  expect(await misses()).toEqual(expect.arrayContaining(['episodes failed', 'formats warning']));
  await site.worker.drain();
  expect((await misses()).join()).not.toMatch(/episodes|formats/);
});

test('a feed that is blocked or suspended is not open to directories', async () => {
  const { site, save, check } = await openShow();
  await save({ blocked: true });
  expect((await check('public')).advice).toContain('Keep the show out of directories');
  await site.db.updateTable('programs').set({ status: 'suspended' }).execute();
  expect((await check('public')).advice).toContain('not public');
});
