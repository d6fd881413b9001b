import { expect, test } from 'vitest';
import {
  bodyOf,
  createEpisode,
  createProgram,
  openSite,
  passTime,
  setClock,
} from '../../tests/support/api.ts';
import { mp3File } from '../../tests/support/audio.ts';
import { openRadio } from '../../tests/support/live.ts';

const relate = async (member, target_type, { id }, relation_type = 'follow') =>
  bodyOf(await member.post('/api/relation', { target_type, target_id: id, relation_type }));
const read = async (member, query = '') => bodyOf(await member.get(`/api/timeline?${query}`));
const titles = ({ data }) => data.map((item) => item[item.type].title);

function publish(author, title, program, fields = {}) {
  passTime(1000);
  return createEpisode(author, { title, program_id: program.id, ...fields });
}

async function write(author, title) {
  passTime(1000);
  return bodyOf(await author.post('/api/posts', { title, body: 'Hello.' }));
}

/** Ada owns a program that Kay hosts, and Bob listens. */
async function openStation() {
  const site = await openSite();
  const [ada, kay, bob] = [await site.member(), await site.member('kay'), await site.member('bob')];
  const program = await createProgram(ada);
  const host = { program_id: program.id, user_id: kay.id, role: 'host' as const };
  await site.db.insertInto('program_members').values(host).execute();
  const date = ({ id }, published_at) =>
    site.db.updateTable('episodes').set({ published_at }).where('id', '=', id).execute();
  return { site, ada, kay, bob, program, date };
}

test("following a program brings its episodes and its owner's posts, and a member all of theirs", async () => {
  const { site, ada, kay, bob, program } = await openStation();
  await publish(ada, 'By Ada', program);
  await write(ada, 'Ada writes');
  await publish(ada, 'Elsewhere', await createProgram(ada));
  const episode = await publish(kay, 'By Kay', program);
  await write(kay, 'Kay writes');

  expect((await site.guest.get('/api/timeline')).status).toBe(401);
  expect(await read(bob)).toMatchObject({ data: [], next_cursor: null, follows_nothing: true });
  await relate(bob, 'program', program);
  const timeline = await read(bob);
  expect(titles(timeline)).toEqual(['By Kay', 'Ada writes', 'By Ada']);
  expect(timeline.data[0]).toMatchObject({
    type: 'episode',
    id: episode.id,
    at: episode.published_at,
  });
  expect(timeline.follows_nothing).toBe(false);

  await relate(bob, 'user', ada);
  await relate(bob, 'user', kay);
  expect(titles(await read(bob))).toEqual([
    'Kay writes',
    'By Kay',
    'Elsewhere',
    'Ada writes',
    'By Ada',
  ]);
});

test('nothing shows that is not public, even to its own team', async () => {
  const { site, ada, kay, program } = await openStation();
  const root = await site.admin();
  await relate(kay, 'program', program);
  await publish(ada, 'Out', program);
  await write(ada, 'Post');
  await publish(ada, 'Draft', program, { status: 'draft' });
  await publish(ada, 'Soon', program, {
    status: 'scheduled',
    published_at: '2099-01-01T00:00:00Z',
  });
  expect(titles(await read(kay))).toEqual(['Post', 'Out']);

  const change = { status: 'suspended', reason: 'Spam' };
  bodyOf(await root.post(`/api/admin/programs/${program.id}/status`, change));
  expect(titles(await read(kay))).toEqual([]);
  await relate(kay, 'user', ada);
  expect(titles(await read(kay))).toEqual(['Post']);
  await root.post('/api/admin/users/ada', { suspended: true });
  expect(titles(await read(kay))).toEqual([]);
});

test('nothing comes from a blocked member, as author or as owner', async () => {
  const { site, ada, kay, bob, program } = await openStation();
  const cyd = await site.member('cyd');
  await publish(ada, 'By Ada', program);
  await write(ada, 'Ada writes');
  await publish(kay, 'By Kay', program);
  for (const listener of [bob, cyd]) await relate(listener, 'program', program);

  await relate(bob, 'user', kay, 'block');
  expect(titles(await read(bob, 'limit=2'))).toEqual(['Ada writes', 'By Ada']);
  await relate(cyd, 'user', ada, 'block');
  expect(titles(await read(cyd))).toEqual([]);
});

test('an undated episode comes last, and one dated ahead waits for its time', async () => {
  const { ada, bob, program, date } = await openStation();
  await relate(bob, 'program', program);
  await publish(ada, 'Dated', program);
  await date(await publish(ada, 'Undated', program), null);
  await date(await publish(ada, 'Ahead', program), Date.now() + 60_000);

  const timeline = await read(bob);
  expect(titles(timeline)).toEqual(['Dated', 'Undated']);
  expect(timeline.data[1].at).toBeNull();
  passTime(60_000);
  expect(titles(await read(bob))).toEqual(['Ahead', 'Dated', 'Undated']);
});

test('paging gives everything once, in both directions, through ties and new arrivals', async () => {
  setClock('2030-01-01T00:00:00Z');
  const { site, ada, kay, bob, program, date } = await openStation();
  await relate(bob, 'user', ada);
  await relate(bob, 'user', kay);
  const expected: string[] = [];
  // More sources than a page of one draws on, and each episode in two of them.
  for (const at of [null, null, 1000, 1000, 1000, 2000]) {
    const own = await createProgram(kay);
    await relate(bob, 'program', own);
    const episode = await publish(kay, 'Episode', own);
    await date(episode, at);
    expected.unshift(episode.id);
  }
  for (const author of [ada, kay, ada]) expected.unshift((await write(author, 'Post')).id);
  await site.db.updateTable('posts').set({ created_at: 2000 }).execute();

  let page = await read(bob, 'limit=1');
  const seen = [page.data[0].id];
  const arrivals: string[] = [];
  while (page.next_cursor) {
    if (seen.length < 3) arrivals.unshift((await publish(ada, 'New', program)).id);
    page = await read(bob, `limit=1&cursor=${page.next_cursor}`);
    seen.push(page.data[0].id);
  }
  expect(seen).toEqual(expected);

  const back = [page.data[0].id];
  while (page.previous_cursor) {
    page = await read(bob, `limit=2&cursor=${page.previous_cursor}`);
    back.unshift(...page.data.map(({ id }) => id));
  }
  expect(back).toEqual([...arrivals, ...expected]);
});

test('a show is there while it is on air, for the followers of its program or host', async () => {
  const { site, owner, program, key, goLive } = await openRadio();
  const [bob, cyd, dan] = [
    await site.member('bob'),
    await site.member('cyd'),
    await site.member('dan'),
  ];
  await relate(bob, 'program', program);
  await relate(cyd, 'user', owner);
  const { broadcast } = await goLive(key, await mp3File({ seconds: 4 }));
  const item = { type: 'broadcast', id: broadcast.id, at: broadcast.started_at };

  expect((await read(bob)).data).toMatchObject([item]);
  expect((await read(cyd)).data).toMatchObject([item]);
  expect((await read(dan)).data).toEqual([]);
  await relate(cyd, 'program', program);
  expect((await read(cyd)).data).toMatchObject([item]);
  await relate(cyd, 'user', owner, 'block');
  expect((await read(cyd)).data).toEqual([]);
  await site.live.close();
  expect((await read(bob)).data).toEqual([]);
});
