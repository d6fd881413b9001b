import { expect, test } from 'vitest';
import { createEpisode, openSite, setClock } from '../../tests/support/api.ts';

async function openEpisode(fields) {
  setClock('2030-01-01T00:00:00Z');
  const site = await openSite();
  const ada = await site.member();
  const { id, program_id } = await createEpisode(ada, fields);
  return {
    change: async (changes) => (await ada.post('/api/episodes/update', { id, ...changes })).body,
    async isOutAt(time) {
      setClock(time);
      await site.worker.drain();
      return (await site.guest.get(`/programs/${program_id}/feed.xml`)).text.includes(id);
    },
  };
}

const TOMORROW = { status: 'scheduled', published_at: '2030-01-02T09:00:00+09:00' };

test("a scheduled episode comes out at its time, in the creator's zone", async () => {
  const { isOutAt, change } = await openEpisode(TOMORROW);
  expect(await isOutAt('2030-01-01T23:59:59Z')).toBe(false);
  expect(await isOutAt('2030-01-02T00:00:00Z')).toBe(true);
  expect(await change({})).toMatchObject({
    status: 'published',
    published_at: '2030-01-02T00:00:00.000Z',
  });
});

test('a creator moves the time', async () => {
  const { isOutAt, change } = await openEpisode(TOMORROW);
  await change({ published_at: '2030-01-03T00:00:00Z' });
  expect(await isOutAt('2030-01-02T12:00:00Z')).toBe(false);
  expect(await isOutAt('2030-01-03T00:00:00Z')).toBe(true);
});

test('a creator calls it off, and later publishes the draft', async () => {
  const { isOutAt, change } = await openEpisode(TOMORROW);
  expect((await change({ status: 'draft' })).published_at).toBeNull();
  expect(await isOutAt('2030-01-05T00:00:00Z')).toBe(false);
  expect((await change({ status: 'published' })).published_at).toBe('2030-01-05T00:00:00.000Z');
});

test('a creator publishes ahead of the schedule', async () => {
  const { change } = await openEpisode(TOMORROW);
  expect((await change({ status: 'published' })).published_at).toBe('2030-01-01T00:00:00.000Z');
});

test('an edit made while the episode is overdue does not stop it', async () => {
  const { isOutAt, change } = await openEpisode(TOMORROW);
  setClock('2030-01-02T00:00:01Z');
  expect((await change({ ...TOMORROW, title: 'Last minute' })).title).toBe('Last minute');
  expect(await isOutAt('2030-01-02T00:00:01Z')).toBe(true);
});

test('an episode taken down for a correction keeps its date', async () => {
  const { change } = await openEpisode();
  setClock('2030-01-09T00:00:00Z');
  await change({ status: 'draft' });
  expect((await change({ status: 'published' })).published_at).toBe('2030-01-01T00:00:00.000Z');
});

test('a time that does not fit the status is refused with what to do', async () => {
  const { change } = await openEpisode({ status: 'draft' });
  for (const [status, published_at, message] of [
    ['scheduled', '', 'This field is required'],
    ['scheduled', '2029-12-31T00:00:00Z', 'Choose a time in the future'],
    [
      'published',
      '2030-01-02T00:00:00Z',
      'This time is in the future. To wait for it, set the status to "scheduled"',
    ],
  ]) {
    expect((await change({ status, published_at })).errors).toEqual({ published_at: [message] });
  }
});
