import { expect, test } from 'vitest';
import {
  bodyOf,
  createEpisode,
  createProgram,
  openSite,
  passTime,
} from '../../tests/support/api.ts';
import { openRadio } from '../../tests/support/live.ts';
import { mp3Stream } from '../../tests/support/streams.ts';
import { DAY_MS } from '../platform/units.ts';

const entriesOf = async (admin, query = '') =>
  bodyOf(await admin.get(`/api/admin/audit?order=asc&${query}`)).data;

test("what an admin does to others' things is recorded, and what they do to their own is not", async () => {
  const { site, owner, program, key, goLive } = await openRadio();
  const root = await site.admin();
  const { broadcast } = await goLive(key, mp3Stream({ seconds: 1 }));
  bodyOf(await root.post(`/api/live/${broadcast.id}/stop`));
  bodyOf(await root.post(`/api/programs/${program.id}/live/allow`, { user_id: 'ada' }));
  for (const author of [owner, root]) {
    const { id, program_id } = await createEpisode(author);
    const comment = bodyOf(await author.post('/api/comments', { episode_id: id, body: 'Hm' }));
    const post = bodyOf(await author.post('/api/posts', { title: 'Notes', body: 'Hm' }));
    bodyOf(await root.delete(`/api/comments/${comment.id}`));
    bodyOf(await root.delete(`/api/posts/${post.id}`));
    bodyOf(await root.post('/api/episodes/delete', { id }));
    bodyOf(await root.post('/api/programs/delete', { id: program_id }));
  }

  const lines = (await entriesOf(root)).map(({ kind, title, member }) => [
    kind,
    title,
    member?.user_id,
  ]);
  expect(lines.sort()).toEqual([
    ['comment.delete', 'Pilot', 'ada'],
    ['episode.delete', 'Pilot', 'ada'],
    ['post.delete', 'Notes', 'ada'],
    ['program.allow-broadcast', 'Night Shift', 'ada'],
    ['program.delete', 'Night Shift', 'ada'],
    ['program.stop-broadcast', 'Night Shift', 'ada'],
  ]);
  expect(await entriesOf(root, 'about=post')).toMatchObject([{ admin: { user_id: 'root' } }]);
  expect(await entriesOf(root, 'q=pilot')).toHaveLength(2);
  const removals = (await site.outbox()).filter(({ subject }) => subject.endsWith('was removed'));
  expect(removals.map(({ to, subject }) => `${to}: ${subject}`).sort()).toEqual([
    'ada@example.org: Your comment was removed',
    'ada@example.org: Your episode was removed',
    'ada@example.org: Your post was removed',
    'ada@example.org: Your program was removed',
  ]);
});

test("an admin's changes to another's team, schedule and settings are recorded, unless refused", async () => {
  const site = await openSite();
  const [root, ada, bob] = [await site.admin(), await site.member('ada'), await site.member('bob')];
  const path = `/api/programs/${(await createProgram(ada, { kind: 'radio' })).id}`;
  const invite = async (inviter) => bodyOf(await inviter.post(`${path}/invitations`));
  for (const editor of [ada, root]) {
    bodyOf(await editor.post(`${path}/schedule`, { time_zone: 'UTC', slots: [] }));
    bodyOf(await editor.post(`${path}/feed-settings`, { locked: true }));
    bodyOf(await editor.post(`${path}/recording`, { mode: 'off' }));
    bodyOf(await editor.delete(`${path}/invitations/${(await invite(editor)).id}`));
    bodyOf(await bob.post(`/api/invitations/${(await invite(ada)).token}/accept`));
    if (editor === ada) bodyOf(await ada.delete(`${path}/team/bob`));
  }
  expect((await root.delete(`${path}/team/ada`)).status).toBe(409);
  bodyOf(await root.post(`${path}/owner`, { user_id: 'bob' }));
  bodyOf(await root.delete(`${path}/team/ada`));

  expect((await entriesOf(root)).map(({ kind, detail }) => `${kind}: ${detail}`).sort()).toEqual([
    'program.edit: Feed settings',
    'program.edit: Handed over',
    'program.edit: Host invited',
    'program.edit: Host removed',
    'program.edit: Invitation revoked',
    'program.edit: Recording settings',
    'program.edit: Schedule',
  ]);
});

test.each([
  ['comment', 'comment on “Pilot”'],
  ['post', 'post “Notes”'],
  ['episode', 'episode “Pilot”'],
])('the author of a reported %s is told why it was removed', async (target_type, named) => {
  const site = await openSite();
  const [root, ada] = [await site.admin(), await site.member('ada')];
  const episode = await createEpisode(ada);
  const { id: target_id } = {
    episode,
    comment: bodyOf(await ada.post('/api/comments', { episode_id: episode.id, body: 'Hm' })),
    post: bodyOf(await ada.post('/api/posts', { title: 'Notes', body: 'Hm' })),
  }[target_type];
  bodyOf(await root.post('/api/reports', { target_type, target_id, reason: 'spam' }));
  const [{ id }] = bodyOf(await root.get('/api/admin/reports')).data;
  bodyOf(await root.post(`/api/admin/reports/${id}/uphold`, { remove: true, reason: 'No ads' }));

  expect((await site.outbox()).at(-1).text.trim().split('\n\n')).toEqual([
    `An admin of Skywave has removed your ${named}.`,
    'The reason: No ads',
    'The house rules: https://radio.example.org/guides/agreement',
  ]);
});

test('entries outlive their admin and their member, and keep only a deleted handle', async () => {
  const site = await openSite();
  const [root, eve] = [await site.admin(), await site.admin('eve')];
  await site.member('ada');
  await eve.post('/api/admin/users/ada', { suspended: true, reason: 'Ada sold fog' });
  passTime(1000);
  await root.delete('/api/admin/users/ada');
  passTime(1000);
  await eve.delete('/api/admin/users/eve');

  expect(await entriesOf(root)).toMatchObject([
    { kind: 'user.suspend', admin: null, member: null, title: '', detail: '' },
    { kind: 'user.delete', admin: { user_id: 'root' }, title: '@ada' },
    { kind: 'user.delete', admin: null, title: '@eve' },
  ]);
});

test('entries go after two years', async () => {
  const site = await openSite();
  await site.member('ada');
  await (await site.admin()).post('/api/admin/users/ada', { role: 'admin' });
  const countAfter = async (days, handle) => {
    passTime(days * DAY_MS);
    await site.worker.drain();
    return (await entriesOf(await site.admin(handle))).length;
  };

  expect([await countAfter(729, 'one'), await countAfter(2, 'two')]).toEqual([1, 0]);
});
