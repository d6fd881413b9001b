import { expect, test } from 'vitest';
import { bodyOf, createEpisode, openSite, setClock, titlesOf } from '../../tests/support/api.ts';

const at = (clock: string) => `2031-05-06T${clock}:00.000Z`;

async function setUp(settings = {}) {
  setClock(at('12:00'));
  const site = await openSite(settings);
  const [ada, bob] = [await site.member('ada'), await site.member('bob', { verified: false })];
  const one = await createEpisode(ada, { title: 'One' });
  const two = await createEpisode(ada, { title: 'Two', program_id: one.program_id });
  const save = async (changes) => bodyOf(await bob.post('/api/listening', changes));
  const read = async (query = '') => bodyOf(await bob.get(`/api/listening${query}`));
  const queued = async () => (await read()).queue.map(({ episode }) => episode.title);
  return { site, ada, bob, one, two, save, read, queued };
}

const heard = ({ id }, position_seconds: number, clock: string, is_played = false) => ({
  episode_id: id,
  position_seconds,
  is_played,
  listened_at: at(clock),
});

const placed = ({ id }, rank: number | null, clock: string) => ({
  episode_id: id,
  rank,
  changed_at: at(clock),
});

test('the most recent listening holds, whenever it arrives, and a rewind is listening', async () => {
  const { one, save } = await setUp();
  await save({ positions: [heard(one, 900, '11:00')] });

  expect(await save({ positions: [heard(one, 2000, '08:00', true)] })).toEqual({
    positions: [heard(one, 900, '11:00')],
  });
  expect(await save({ positions: [heard(one, 30.5, '11:30'), heard(one, 950, '11:10')] })).toEqual({
    positions: [heard(one, 30.5, '11:30')],
  });
});

test('a time in the future counts as now, so it cannot block later listening', async () => {
  const { one, save, read, queued } = await setUp();
  await save({ positions: [heard(one, 10, '23:00')], queue: [placed(one, 1, '23:00')] });
  setClock(at('12:05'));
  await save({ positions: [heard(one, 20, '12:04')], queue: [placed(one, null, '12:04')] });

  expect((await read()).positions).toEqual([heard(one, 20, '12:04')]);
  expect(await queued()).toEqual([]);
});

test('a device gets what has arrived since it last asked, however old', async () => {
  const { one, two, save, read } = await setUp();
  await save({ positions: [heard(one, 10, '11:00')] });
  setClock(at('12:10'));
  const { server_time } = await read();
  await save({ positions: [heard(two, 20, '07:00')] });

  expect((await read(`?since=${server_time}`)).positions).toEqual([heard(two, 20, '07:00')]);
});

test("two devices' edits to the queue both hold, and an old one brings nothing back", async () => {
  const { one, two, save, queued } = await setUp();
  await save({ queue: [placed(one, 1, '10:00')] });
  await save({ queue: [placed(two, 0.5, '09:00')] });
  expect(await queued()).toEqual(['Two', 'One']);

  await save({ queue: [placed(two, null, '11:00')] });
  await save({ queue: [placed(two, 5, '10:30')] });
  expect(await queued()).toEqual(['One']);
});

test('unfinished episodes come newest first, and only to their listener', async () => {
  const { ada, bob, one, two, save } = await setUp();
  await save({ positions: [heard(one, 10, '10:00'), heard(two, 10, '11:00')] });
  expect(titlesOf(await bob.get('/api/listening/unfinished'))).toEqual(['Two', 'One']);
  expect((await bob.get('/api/listening')).text).not.toContain('description');
  expect(bodyOf(await ada.get('/api/listening'))).toMatchObject({ positions: [], unfinished: [] });

  await save({ positions: [heard(two, 0, '11:30', true)] });
  expect(titlesOf(await bob.get('/api/listening/unfinished'))).toEqual(['One']);
});

test('a hidden episode keeps its place for its return, and a deleted one blocks nothing', async () => {
  const { ada, one, two, save, read, queued } = await setUp();
  await save({ positions: [heard(one, 10, '10:00')], queue: [placed(one, 1, '10:00')] });
  bodyOf(await ada.post('/api/episodes/update', { id: one.id, status: 'draft' }));
  expect(await read()).toMatchObject({ queue: [], unfinished: [] });
  bodyOf(await ada.post('/api/episodes/update', { id: one.id, status: 'published' }));
  expect(await queued()).toEqual(['One']);

  bodyOf(await ada.post('/api/episodes/delete', { id: one.id }));
  await save({ positions: [heard(one, 20, '11:00'), heard(two, 30, '11:00')] });
  expect(await read()).toMatchObject({ positions: [heard(two, 30, '11:00')], queue: [] });
});

test("one member's listening is refused under another's login", async () => {
  const { ada, one, read } = await setUp();
  const changes = { member_id: (await read()).member_id, positions: [heard(one, 10, '10:00')] };

  expect((await ada.post('/api/listening', changes)).status).toBe(409);
  expect(bodyOf(await ada.get('/api/listening')).positions).toEqual([]);
});

test('a batch that is too long, or a bad position, is refused with the reason', async () => {
  const { bob, one } = await setUp();
  const refusal = (positions) => bob.post('/api/listening', { positions });

  expect(await refusal(Array(201).fill(heard(one, 1, '10:00')))).toMatchObject({
    status: 422,
    text: expect.stringContaining('200'),
  });
  expect((await refusal([heard(one, -1, '10:00')])).status).toBe(422);
});

test('saving outdates no cached page, and leaves the limit on other writes alone', async () => {
  const { site, bob, one, save } = await setUp({ RATE_LIMITS: 'on' });
  const version = async () => bodyOf(await site.guest.get('/api/site')).content_version;
  const before = await version();
  await save({ positions: [heard(one, 10, '10:00')], queue: [placed(one, 1, '10:00')] });
  expect(await version()).toBe(before);

  await site.platform.db.updateTable('rate_limits').set({ hits: 600 }).execute();
  expect((await bob.post('/api/listening', {})).status).toBe(429);
  expect((await bob.post('/api/like', { episode_id: one.id })).status).toBe(200);
});

test('a member keeps the 2,000 latest positions, and old removals make room in the queue', async () => {
  const { site, one, two, save, read, queued } = await setUp();
  const { db } = site.platform;
  const row = await db.selectFrom('episodes').selectAll().executeTakeFirstOrThrow();
  await save({ positions: [heard(one, 1, '01:00')], queue: [placed(one, 1, '01:00')] });
  for (let batch = 0; batch < 10; batch += 1) {
    const copies = Array.from({ length: 200 }, (_, index) => `copy${batch}x${index}`).map((id) => ({
      ...row,
      id,
      guid: id,
      audio_id: null,
      sort_at: undefined,
    }));
    await db.insertInto('episodes').values(copies).execute();
    await save({
      positions: copies.map((copy) => heard(copy, 0, '02:00', true)),
      queue: copies.map((copy) => placed(copy, null, '02:00')),
    });
  }
  await save({ positions: [heard(two, 1, '03:00')] });

  const ids = (await read()).positions.map((position) => position.episode_id);
  expect([ids.length, ids[0], ids.includes(one.id)]).toEqual([2000, two.id, false]);
  expect(await db.selectFrom('queue_entries').select('id').execute()).toHaveLength(500);
  expect(await queued()).toEqual(['One']);
});
