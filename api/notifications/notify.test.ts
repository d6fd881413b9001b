import { expect, test } from 'vitest';
import { bodyOf, createEpisode, openSite, passTime } from '../../tests/support/api.ts';
import {
  block,
  comment,
  follow,
  inboxOf,
  kindsOf,
  like,
  unfollow,
} from '../../tests/support/notifications.ts';
import { DAY_MS } from '../platform/units.ts';
import { sweepNotifications } from './sweep.ts';

/** Ada has an episode, and Bob listens. */
async function openScene() {
  const site = await openSite();
  const [ada, bob, admin] = [
    await site.member('ada'),
    await site.member('bob'),
    await site.admin(),
  ];
  const episode = await createEpisode(ada);
  const { program } = episode;
  return {
    site,
    ada,
    bob,
    admin,
    episode,
    program,
    async doEverything(member) {
      await follow(member, 'user', ada);
      await follow(member, 'program', program);
      await like(member, episode);
      return comment(member, episode, 'Lovely');
    },
    decide: async (status, reason?) =>
      bodyOf(await admin.post(`/api/admin/programs/${program.id}/status`, { status, reason })),
  };
}

const EVERYTHING = ['comment', 'follower', 'follower', 'like'];

test('a creator hears of follows, likes and comments, but not of their own', async () => {
  const { ada, bob, episode, program, doEverything } = await openScene();
  await follow(ada, 'program', program);
  await like(ada, episode);
  await comment(ada, episode, 'First');
  const { id } = await doEverything(bob);

  const inbox = await inboxOf(ada);
  const actor = expect.objectContaining({ user_id: 'bob' });
  expect(inbox).toHaveLength(4);
  for (const expected of [
    { kind: 'follower', path: '/users/bob', program: null },
    {
      kind: 'follower',
      path: '/users/bob',
      program: expect.objectContaining({ title: 'Night Shift' }),
    },
    { kind: 'like', path: `/episodes/${episode.id}`, episode: { id: episode.id, title: 'Pilot' } },
    {
      kind: 'comment',
      path: `/episodes/${episode.id}/comments?thread=${id}#comment-${id}`,
      comment: { id, body: 'Lovely' },
    },
  ]) {
    expect(inbox).toContainEqual(expect.objectContaining({ ...expected, actor, is_read: false }));
  }
  expect(JSON.stringify(inbox)).not.toContain('@example.org');
  expect(await inboxOf(bob)).toEqual([]);
});

test('a reply leads to its thread, and a deleted comment leaves nothing behind', async () => {
  const { ada, bob, episode } = await openScene();
  const top = await comment(bob, episode, 'Regrettable');
  const reply = await comment(ada, episode, 'Thanks', top.id);
  bodyOf(await bob.delete(`/api/comments/${top.id}`));

  expect(await inboxOf(ada)).toEqual([]);
  expect(await inboxOf(bob)).toMatchObject([
    {
      kind: 'reply',
      path: `/episodes/${episode.id}/comments?thread=${top.id}#comment-${reply.id}`,
    },
  ]);
  bodyOf(await ada.delete(`/api/comments/${reply.id}`));
  expect(await inboxOf(bob)).toEqual([]);
});

test('liking or following again notifies once, even after the notification was deleted', async () => {
  const { ada, bob, episode, program } = await openScene();
  async function give() {
    await like(bob, episode);
    await follow(bob, 'user', ada);
    await follow(bob, 'program', program);
  }
  async function takeBack() {
    bodyOf(await bob.post('/api/unlike', { episode_id: episode.id }));
    await unfollow(bob, 'user', ada);
    await unfollow(bob, 'program', program);
  }
  await give();
  const first = await inboxOf(ada);
  expect(first).toHaveLength(3);
  await takeBack();
  expect(await inboxOf(ada)).toEqual([]);
  await give();
  expect(await inboxOf(ada)).toEqual(first);

  for (const { id } of first) bodyOf(await ada.delete(`/api/notifications/${id}`));
  await takeBack();
  await give();
  expect(await inboxOf(ada)).toEqual([]);
});

test('blocking hides what came before, and what is done meanwhile never arrives', async () => {
  const { ada, bob, episode } = await openScene();
  await comment(bob, episode, 'Before');
  await block(ada, 'user', bob);
  await like(bob, episode);
  expect(await inboxOf(ada)).toEqual([]);

  const unblocking = { relation_type: 'block', target_type: 'user', target_id: bob.id };
  bodyOf(await ada.post('/api/relation/remove', unblocking));
  expect(await kindsOf(ada)).toEqual(['comment']);
});

test('what is hidden or deleted is neither listed nor counted', async () => {
  const { ada, bob, admin, episode, doEverything, decide } = await openScene();
  await doEverything(bob);
  const suspendBob = async (suspended) =>
    bodyOf(await admin.post('/api/admin/users/bob', { suspended }));
  await suspendBob(true);
  expect(await kindsOf(ada)).toEqual([]);
  await suspendBob(false);
  expect(await kindsOf(ada)).toEqual(EVERYTHING);

  await decide('suspended');
  expect(await kindsOf(ada)).toEqual(['decision', 'follower']);
  await decide('active');
  bodyOf(await ada.post('/api/episodes/update', { id: episode.id, status: 'draft' }));
  expect(await kindsOf(ada)).toEqual(['decision', 'decision', 'follower', 'follower']);
});

test("a program's team hears each change of status with its reason, while on the team", async () => {
  const { site, ada, bob, admin, program, decide } = await openScene();
  const hosts = [bob, admin].map(({ id }) => ({
    program_id: program.id,
    user_id: id,
    role: 'host',
  }));
  await site.db.insertInto('program_members').values(hosts).execute();
  await decide('active');
  await decide('suspended', 'Unlicensed <b>music</b>');
  passTime(1000);
  await decide('active');

  const told = [
    {
      decision: { status: 'active', reason: null },
      actor: null,
      path: `/programs/${program.id}/manage`,
    },
    { decision: { status: 'suspended', reason: 'Unlicensed <b>music</b>' } },
  ];
  expect(await inboxOf(ada)).toMatchObject(told);
  expect(await inboxOf(bob)).toMatchObject(told);
  expect(await inboxOf(admin)).toEqual([]);
  bodyOf(await ada.delete(`/api/programs/${program.id}/team/${bob.id}`));
  expect(await inboxOf(bob)).toEqual([]);
});

test('a kind that is switched off does not arrive', async () => {
  const { ada, bob, doEverything } = await openScene();
  const choose = (changes) => ada.post('/api/notifications/choices', changes);
  await choose({ like: false, comment: false, follower: false });
  await choose({ like: false, comment: true });
  expect((await choose({ comment: false, reply: 'maybe' })).status).toBe(422);
  expect((await ada.get('/api/notifications/choices')).body).toEqual({
    episode: true,
    live: true,
    follower: false,
    like: false,
    comment: true,
    reply: true,
    decision: true,
    host: true,
    report: true,
  });
  await doEverything(bob);
  expect(await kindsOf(ada)).toEqual(['comment']);
});

test('admins are told of a report once, for as long as it is open and they are admins', async () => {
  const { site, ada, bob, admin } = await openScene();
  const eve = await site.admin('eve');
  const complaint = { target_type: 'user', target_id: 'ada', reason: 'spam' };
  bodyOf(await bob.post('/api/reports', complaint));
  bodyOf(await bob.post('/api/reports', complaint));
  expect(await inboxOf(eve)).toMatchObject([
    { kind: 'report', actor: { user_id: 'bob' }, path: '/admin/reports' },
  ]);
  expect(await kindsOf(ada)).toEqual([]);

  bodyOf(await admin.post('/api/admin/users/eve', { role: 'user' }));
  expect(await kindsOf(eve)).toEqual([]);
  expect(await kindsOf(admin)).toEqual(['report']);
  const [{ id }] = bodyOf(await admin.get('/api/admin/reports')).data;
  bodyOf(await admin.post(`/api/admin/reports/${id}/close`));
  expect(await kindsOf(admin)).toEqual([]);
});

test('a report that is sent again after it was closed is news again, whoever is blocked', async () => {
  const { bob, admin } = await openScene();
  const complain = () =>
    bob.post('/api/reports', { target_type: 'user', target_id: 'ada', reason: 'spam' });
  bodyOf(await complain());
  bodyOf(await admin.post('/api/notifications/mark-all-as-read'));
  const [{ id }] = bodyOf(await admin.get('/api/admin/reports')).data;
  bodyOf(await admin.post(`/api/admin/reports/${id}/close`));

  await block(admin, 'user', bob);
  bodyOf(await complain());
  expect(await inboxOf(admin)).toMatchObject([{ kind: 'report', is_read: false }]);
});

test('an owner is told who has accepted an invitation, even someone they have blocked', async () => {
  const { ada, bob, episode } = await openScene();
  await block(ada, 'user', bob);
  const path = `/programs/${episode.program.id}`;
  const { token } = bodyOf(await ada.post(`/api${path}/invitations`, {}));
  bodyOf(await bob.post(`/api/invitations/${token}/accept`));
  expect(await inboxOf(ada)).toMatchObject([
    { kind: 'host', actor: { user_id: 'bob' }, path: `${path}/team` },
  ]);
  expect(await kindsOf(bob)).toEqual([]);
});

test("a member reads and deletes their own notifications, and nobody else's", async () => {
  const { ada, bob, admin, episode, doEverything } = await openScene();
  await comment(ada, episode, 'Thanks', (await doEverything(bob)).id);
  const [first, second] = await inboxOf(ada);
  const readFlags = async (member) => (await inboxOf(member)).map(({ is_read }) => is_read);
  for (const other of [bob, admin]) {
    expect((await other.post(`/api/notifications/${first.id}/read`)).status).toBe(404);
    expect((await other.delete(`/api/notifications/${first.id}`)).status).toBe(404);
  }

  expect((await ada.post(`/api/notifications/${first.id}/read`)).body).toEqual({
    ...first,
    is_read: true,
  });
  expect((await ada.delete(`/api/notifications/${second.id}`)).status).toBe(204);
  expect(await readFlags(ada)).toEqual([true, false, false]);
  expect((await ada.post('/api/notifications/mark-all-as-read')).status).toBe(204);
  expect(await readFlags(ada)).toEqual([true, true, true]);
  expect(await readFlags(bob)).toEqual([false]);
});

test('notifications are swept after 90 days, and the likes and follows stay remembered', async () => {
  const { site, bob, doEverything } = await openScene();
  await doEverything(bob);
  async function leftAfter(days: number) {
    passTime(days * DAY_MS);
    await sweepNotifications.run(site.platform, null, new AbortController().signal);
    const notices = await site.db.selectFrom('notices').select('kind').orderBy('kind').execute();
    const { length } = await site.db.selectFrom('notifications').select('id').execute();
    return [length, notices.map(({ kind }) => kind)];
  }
  expect(await leftAfter(89)).toEqual([4, ['comment', 'episode', 'follower', 'follower', 'like']]);
  expect(await leftAfter(2)).toEqual([0, ['episode', 'follower', 'follower', 'like']]);
});
