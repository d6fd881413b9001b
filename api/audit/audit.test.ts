import { expect, test } from 'vitest';
import { bodyOf, createEpisode, openSite, passTime } from '../../tests/support/api.ts';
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
    ['comment.delete', '', 'ada'],
    ['episode.delete', 'Pilot', 'ada'],
    ['post.delete', 'Notes', 'ada'],
    ['program.allow-broadcast', 'Night Shift', 'ada'],
    ['program.delete', 'Night Shift', undefined],
    ['program.stop-broadcast', 'Night Shift', 'ada'],
  ]);
  expect(await entriesOf(root, 'about=post')).toMatchObject([{ admin: { user_id: 'root' } }]);
  expect(await entriesOf(root, 'q=pilot')).toHaveLength(1);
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
