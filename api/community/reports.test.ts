import { expect, test } from 'vitest';
import { bodyOf, createEpisode, openSite, PASSWORD } from '../../tests/support/api.ts';

test('a report keeps what was said, counts once for each member, and can be closed', async () => {
  const site = await openSite();
  const [ada, bob, admin] = [
    await site.member('ada'),
    await site.member('bob'),
    await site.admin(),
  ];
  const episode = await createEpisode(ada);
  const { id } = bodyOf(
    await ada.post('/api/comments', { episode_id: episode.id, body: 'Buy now' }),
  );
  const open = async () => bodyOf(await admin.get('/api/admin/reports')).data;

  for (const reason of ['other', 'spam']) {
    bodyOf(await bob.post('/api/reports', { target_type: 'comment', target_id: id, reason }));
  }
  await ada.delete(`/api/comments/${id}`);

  const reports = await open();
  expect(reports).toMatchObject([
    { reason: 'spam', excerpt: '@ada\nBuy now', reporter: { user_id: 'bob' } },
  ]);
  await admin.post(`/api/admin/reports/${reports[0].id}/close`);
  expect(await open()).toEqual([]);
});

test('only what the member can see can be reported', async () => {
  const site = await openSite();
  const [ada, bob] = [await site.member('ada'), await site.member('bob')];
  const draft = await createEpisode(ada, { status: 'draft' });
  const report = async (target_type, target_id) =>
    (await bob.post('/api/reports', { target_type, target_id, reason: 'spam' })).status;

  expect(await report('program', draft.program_id)).toBe(201);
  expect(await report('user', 'ada')).toBe(201);
  expect(await report('episode', draft.id)).toBe(404);
  expect(await report('post', 'none')).toBe(404);
});

test("a member's 601st write in ten minutes is refused, whatever the calls", async () => {
  const site = await openSite();
  const bob = await site.member('bob');
  const write = async (path) => (await bob.post(path, { episode_id: 'none' })).status;
  for (let count = 0; count < 600; count += 1) expect(await write('/api/like')).toBe(404);

  expect(await write('/api/unlike')).toBe(429);
  expect((await bob.post('/api/logout')).status).toBe(204);
  // Someone who has got hold of a login must not be able to keep it by using the writes up.
  const again = await site.browser();
  bodyOf(await again.post('/api/login', { email: bob.email, password: PASSWORD }));
  expect((await again.post('/api/logout/everywhere')).status).toBe(204);
});
