import { expect, test } from 'vitest';
import { bodyOf, createEpisode, openSite, titlesOf } from '../../tests/support/api.ts';

async function setUp() {
  const site = await openSite();
  const [ada, bob] = [await site.member('ada'), await site.member('bob', { verified: false })];
  const episode = await createEpisode(ada);
  const read = async (who) => bodyOf(await who.get(`/api/episodes/${episode.id}`));
  return { site, ada, bob, episode, read, body: { episode_id: episode.id } };
}

test('the count is right after concurrent and repeated taps', async () => {
  const { site, ada, bob, episode, read, body } = await setUp();

  await Promise.all([ada, bob, ada, bob, bob].map((who) => who.post('/api/like', body)));
  expect(await read(bob)).toMatchObject({ like_count: 2, is_liked: true });
  expect(await read(site.guest)).toMatchObject({ like_count: 2, is_liked: false });

  const answers = await Promise.all([1, 2, 3].map(() => bob.post('/api/unlike', body)));
  expect(answers.map(bodyOf)).toEqual(Array(3).fill({ ...body, is_liked: false, like_count: 1 }));
  const likers = await site.guest.get(`/api/episodes/${episode.id}/likes`);
  expect(likers.body.data).toMatchObject([{ user_id: 'ada' }]);
  expect(likers.text).not.toContain('@');
});

test('a like outdates cached pages, but not the feed', async () => {
  const { site, bob, episode, body } = await setUp();
  const versions = async () => [
    bodyOf(await site.guest.get('/api/site')).content_version,
    (await site.guest.get(`/programs/${episode.program_id}/feed.xml`)).headers.etag,
  ];
  const [pages, feed] = await versions();

  await bob.post('/api/like', body);

  expect(await versions()).toEqual([expect.not.stringMatching(pages), feed]);
});

test('an episode that is no longer public leaves likes, lists and numbers', async () => {
  const { site, ada, bob, episode, body } = await setUp();
  const stats = async (user) => bodyOf(await site.guest.get(`/api/user/stats?user_id=${user}`));
  await bob.post('/api/like', body);
  expect(titlesOf(await site.guest.get('/api/user/liked_episodes?user_id=bob'))).toEqual(['Pilot']);
  expect(await stats('ada')).toMatchObject({ program_count: 1, episode_count: 1, like_count: 1 });

  await ada.post('/api/episodes/update', { id: episode.id, status: 'draft' });

  expect((await bob.post('/api/like', body)).status).toBe(404);
  expect(titlesOf(await bob.get('/api/user/liked_episodes'))).toEqual([]);
  expect(await stats('bob')).toMatchObject({ liked_count: 0 });
  expect(await stats('ada')).toMatchObject({ episode_count: 0, like_count: 0 });
  expect(titlesOf(await ada.get('/api/user/episodes'))).toEqual(['Pilot']);
  expect(titlesOf(await ada.get('/api/user/recent_episodes'))).toEqual([]);
  expect(titlesOf(await bob.get('/api/user/episodes?user_id=ada'))).toEqual([]);
});

test('a like can be taken back from an episode that is no longer public', async () => {
  const { site, ada, bob, episode, read, body } = await setUp();
  await bob.post('/api/like', body);
  await ada.post('/api/episodes/update', { id: episode.id, status: 'draft' });

  expect((await (await site.member('cyd')).post('/api/unlike', body)).status).toBe(404);
  expect(bodyOf(await bob.post('/api/unlike', body)).is_liked).toBe(false);
  expect((await read(ada)).like_count).toBe(0);
});
