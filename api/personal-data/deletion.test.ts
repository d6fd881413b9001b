import { expect, test } from 'vitest';
import {
  bodyOf,
  createEpisode,
  createProgram,
  joinTeam,
  openSite,
  PASSWORD,
  picture,
  upload,
} from '../../tests/support/api.ts';
import { comment, follow, inboxOf, like } from '../../tests/support/notifications.ts';
import { rss, startFeedHost } from '../../tests/support/feed-host.ts';
import { eventually, openRadio } from '../../tests/support/live.ts';
import { mp3Stream } from '../../tests/support/streams.ts';

const leave = (member) => member.post('/api/user/delete', { password: PASSWORD });

test('a member goes with their own programs and every file, as they were told', async () => {
  const site = await openSite();
  const ada = await site.member('ada');
  const { program_id } = await createEpisode(ada, { status: 'draft' });
  await upload(ada);
  bodyOf(await ada.post('/api/user/update', { avatar: await picture(300).png().toBuffer() }));
  expect(bodyOf(await ada.get('/api/user/deletion'))).toEqual({
    ...{ is_last_admin: false, shared_programs: [], post_count: 0, comment_count: 0 },
    programs: [{ id: program_id, title: 'Night Shift', episode_count: 1 }],
  });

  bodyOf(await leave(ada));
  expect((await site.outbox()).at(-1)).toMatchObject({
    to: 'ada@example.org',
    subject: 'Your account was deleted',
  });
  expect((await ada.get('/api/user')).status).toBe(401);
  expect((await site.guest.get(`/api/programs/${program_id}`)).status).toBe(404);
  expect(await site.files()).toEqual([]);
  expect((await site.member('ada')).id).not.toBe(ada.id);
});

test('a shared program is handed over first, and keeps episodes, replies and true counts', async () => {
  const site = await openSite();
  const [ada, grace] = [await site.member('ada'), await site.member('grace')];
  const { id: episode_id, program_id } = await createEpisode(ada);
  await joinTeam(ada, program_id, grace);
  const answered = await comment(ada, { id: episode_id }, 'Answered');
  await comment(grace, { id: episode_id }, 'A reply', answered.id);
  await comment(ada, { id: episode_id }, 'Thanks', answered.id);
  const alone = await comment(ada, { id: episode_id }, 'Unanswered');
  await comment(ada, { id: episode_id }, 'Anyone?', alone.id);
  const withdrawn = await comment(grace, { id: episode_id }, 'Withdrawn');
  await comment(ada, { id: episode_id }, 'Its last reply', withdrawn.id);
  bodyOf(await grace.delete(`/api/comments/${withdrawn.id}`));
  bodyOf(await ada.post('/api/like', { episode_id }));
  bodyOf(await ada.post('/api/relation', { target_type: 'user', target_id: grace.id }));

  expect((await leave(ada)).body).toMatchObject({
    status: 409,
    detail: 'Hand over “Night Shift” first: other people are on the team.',
  });
  bodyOf(await ada.post(`/api/programs/${program_id}/owner`, { user_id: 'grace' }));
  bodyOf(await leave(ada));
  await site.worker.drain();

  const episode = bodyOf(await site.guest.get(`/api/episodes/${episode_id}`));
  expect(episode).toMatchObject({ like_count: 0, comment_count: 1 });
  expect((await site.guest.get(new URL(episode.audio_url).pathname)).status).toBe(200);
  expect(bodyOf(await grace.get('/api/user')).follower_count).toBe(0);
  const left = await site.db.selectFrom('comments').select('body').orderBy('body').execute();
  expect(left).toEqual([{ body: '' }, { body: 'A reply' }]);
});

test('a member leaves search, timelines and notifications, and reports stay', async () => {
  const site = await openSite();
  const [ada, grace, admin] = [
    await site.member('ada'),
    await site.member('grace'),
    await site.admin(),
  ];
  await follow(grace, 'user', ada);
  const [own, theirs] = [
    await createEpisode(ada, { title: 'Ada speaks' }),
    await createEpisode(grace),
  ];
  const post = bodyOf(await ada.post('/api/posts', { title: 'Ada writes', body: 'Hello' }));
  await like(grace, own);
  await comment(grace, own, 'Lovely');
  await like(ada, theirs);
  await comment(ada, theirs, 'Likewise');
  await follow(ada, 'program', theirs.program);
  const report = async (who, target_type, { id }) =>
    bodyOf(await who.post('/api/reports', { target_type, target_id: id, reason: 'spam' }));
  await report(grace, 'post', post);
  await report(ada, 'user', grace);
  async function traces() {
    await site.worker.drain();
    const listed = async (who, path) => bodyOf(await who.get(path)).data.length;
    return {
      found: await listed(grace, '/api/search?q=ada'),
      timeline: await listed(grace, '/api/timeline'),
      notifications: (await inboxOf(grace)).length,
      followers: bodyOf(await grace.get(`/api/programs/${theirs.program_id}`)).follower_count,
      reports: await listed(admin, '/api/admin/reports'),
    };
  }
  expect(await traces()).toEqual({
    found: 3,
    timeline: 2,
    notifications: 4,
    followers: 1,
    reports: 2,
  });

  bodyOf(await leave(ada));

  expect(await traces()).toEqual({
    found: 0,
    timeline: 0,
    notifications: 0,
    followers: 0,
    reports: 2,
  });
  const entries = site.db.selectFrom('search_entries').select('type');
  expect(
    await entries.where('item_id', 'in', [ada.id, own.id, own.program_id, post.id]).execute(),
  ).toEqual([]);
});

test('news of an episode outlasts its host, and then names nobody', async () => {
  const site = await openSite();
  const [ada, bob, grace] = [
    await site.member('ada'),
    await site.member('bob'),
    await site.member('grace'),
  ];
  const program = await createProgram(ada);
  await joinTeam(ada, program.id, bob);
  await follow(grace, 'program', program);
  await createEpisode(bob, { program_id: program.id });
  await site.worker.drain();

  bodyOf(await leave(bob));

  expect(await inboxOf(grace)).toMatchObject([{ kind: 'episode', actor: null }]);
});

test('a write that is on its way when the account goes is told to sign in', async () => {
  const site = await openSite();
  const [ada, bob] = [await site.member('ada'), await site.member('bob')];
  const episode = await createEpisode(ada);
  // The body is asked for only once the caller is known.
  const body = new ReadableStream(
    {
      async pull(stream) {
        bodyOf(await leave(bob));
        stream.enqueue(Buffer.from(JSON.stringify({ episode_id: episode.id })));
        stream.close();
      },
    },
    { highWaterMark: 0 },
  );
  const headers = { authorization: `Bearer ${bob.token}`, 'content-type': 'application/json' };
  const request = { method: 'POST', headers, body, duplex: 'half' };

  const answer = await site.app.request('/api/like', request, { clientAddress: '127.0.0.1' });

  expect(answer.status).toBe(401);
  expect(bodyOf(await ada.get(`/api/episodes/${episode.id}`)).like_count).toBe(0);
});

test('of two admins who leave at once, one must stay', async () => {
  const site = await openSite();
  const admins = [await site.admin('one'), await site.admin('two')];
  const statuses = (await Promise.all(admins.map(leave))).map(({ status }) => status);
  expect(statuses.toSorted()).toEqual([204, 409]);
  const last = admins[statuses.indexOf(409)];
  expect(bodyOf(await last.get('/api/user/deletion')).is_last_admin).toBe(true);
});

test("a broadcast ends with its host's account, on their own program or another's", async () => {
  const { site, owner, program, key, goLive, sources } = await openRadio();
  const host = await site.member('bob');
  await joinTeam(owner, program.id, host);
  const hostKey = bodyOf(await host.post(`/api/programs/${program.id}/stream-key`));

  for (const [member, theirKey] of [
    [host, hostKey],
    [owner, key],
  ]) {
    const { closed } = await goLive(theirKey, mp3Stream({ seconds: 1 }));
    bodyOf(await leave(member));
    await closed;
    await eventually(async () => expect(await sources()).toEqual([]));
  }
  await site.live.close();
  await site.worker.drain();
  expect(site.logged.filter(({ level }) => level === 'error')).toEqual([]);
});

test('a feed that has moved away keeps redirecting', async () => {
  const site = await openSite();
  const ada = await site.member();
  const { id } = await createProgram(ada);
  const feed_url = (await startFeedHost()).serve('/new.xml', rss({}));
  bodyOf(await ada.post(`/api/programs/${id}/move-out`, { feed_url }));
  bodyOf(await leave(ada));
  const { status, headers } = await site.guest.get(`/programs/${id}/feed.xml`);
  expect([status, headers.location]).toEqual([301, feed_url]);
});
