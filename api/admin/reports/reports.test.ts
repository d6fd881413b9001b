import { expect, test } from 'vitest';
import { bodyOf, createEpisode, openSite } from '../../../tests/support/api.ts';

async function openQueue() {
  const site = await openSite();
  const [root, ada, bob] = [await site.admin(), await site.member('ada'), await site.member('bob')];
  const queue = async () => bodyOf(await root.get('/api/admin/reports')).data;
  const report = async (target_type, { id }, by = bob) =>
    bodyOf(await by.post('/api/reports', { target_type, target_id: id, reason: 'spam' }));
  const uphold = async (decision) =>
    root.post(`/api/admin/reports/${(await queue())[0].id}/uphold`, decision);
  return { site, root, ada, queue, report, uphold };
}

test('upholding a report removes the post, suspends its author and closes its other reports', async () => {
  const { site, root, ada, queue, report, uphold } = await openQueue();
  const post = bodyOf(await ada.post('/api/posts', { title: 'Fog', body: 'Buy now' }));
  await report('user', ada);
  await report('post', post);
  await report('post', post, root);
  expect((await queue())[0]).toMatchObject({
    author: { user_id: 'ada' },
    target_state: 'present',
    report_count: 2,
  });

  expect((await uphold({})).status).toBe(422);
  bodyOf(await uphold({ remove: true, suspend_author: true, reason: 'Spam' }));
  expect(await queue()).toMatchObject([{ target_type: 'user', author: { suspended: true } }]);
  expect((await uphold({ remove: true })).status).toBe(422);
  await root.post('/api/admin/users/ada', { suspended: false });
  expect((await site.guest.get(`/api/posts/${post.id}`)).status).toBe(404);
});

test('a comment or episode is deleted, and a program is only suspended', async () => {
  const { root, ada, queue, report, uphold } = await openQueue();
  const episode = await createEpisode(ada);
  const comment = bodyOf(await ada.post('/api/comments', { episode_id: episode.id, body: 'Buy' }));
  await report('program', { id: episode.program_id });
  await report('episode', episode);
  await report('comment', comment);

  bodyOf(await uphold({ remove: true }));
  expect(bodyOf(await root.get(`/api/episodes/${episode.id}`)).comment_count).toBe(0);
  bodyOf(await uphold({ remove: true }));
  expect((await root.get(`/api/episodes/${episode.id}`)).status).toBe(404);
  bodyOf(await uphold({ remove: true, reason: 'Only adverts' }));
  expect(bodyOf(await ada.get(`/api/programs/${episode.program_id}`))).toMatchObject({
    status: 'suspended',
    status_reason: 'Only adverts',
  });
  expect(await queue()).toEqual([]);
  expect(bodyOf(await root.get('/api/admin/audit?about=report')).data).toMatchObject([
    { title: 'Reported program (spam)', detail: 'Upheld and suspended: Only adverts' },
    { title: 'Reported episode (spam)', detail: 'Upheld and removed' },
    { title: 'Reported comment (spam)', detail: 'Upheld and removed' },
  ]);
});

test('a refused decision loses nothing, and the queue says when something has gone', async () => {
  const { root, queue, report, uphold } = await openQueue();
  const post = bodyOf(await root.post('/api/posts', { title: 'Rules', body: 'Be kind' }));
  await report('post', post);

  expect((await uphold({ remove: true, suspend_author: true })).status).toBe(409);
  expect(await queue()).toMatchObject([{ target_state: 'present' }]);
  await root.delete(`/api/posts/${post.id}`);
  expect(await queue()).toMatchObject([{ target_state: 'deleted', author: null }]);
});

test('an author is told what an admin removed, and not what they deleted themselves', async () => {
  const { site, root, ada, report, uphold } = await openQueue();
  const episode = await createEpisode(ada, { title: 'Mist' });
  const write = async (title) => bodyOf(await ada.post('/api/posts', { title, body: 'Buy' }));
  const comment = bodyOf(await ada.post('/api/comments', { episode_id: episode.id, body: 'Buy' }));
  bodyOf(await ada.delete(`/api/posts/${(await write('Haze')).id}`));
  for (const [type, target] of Object.entries({ comment, post: await write('Fog') })) {
    await report(type, target);
    bodyOf(await uphold({ remove: true }));
  }
  bodyOf(await root.post('/api/episodes/delete', { id: episode.id }));

  const removals = (await site.outbox()).filter(({ subject }) => subject.endsWith('removed'));
  expect(removals.map(({ to, text }) => `${to}: ${text.split('\n')[0]}`).toSorted()).toEqual([
    'ada@example.org: An admin of Skywave has removed your comment on “Mist”.',
    'ada@example.org: An admin of Skywave has removed your episode “Mist”.',
    'ada@example.org: An admin of Skywave has removed your post “Fog”.',
  ]);
});
