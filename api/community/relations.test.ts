import { describe, expect, test } from 'vitest';
import { bodyOf, createEpisode, joinTeam, openSite } from '../../tests/support/api.ts';

const user = (target_id, relation_type = 'follow') => ({
  target_id,
  target_type: 'user',
  relation_type,
});
const handlesOf = (list) => bodyOf(list).data.map(({ user_id }) => user_id);

async function setUp() {
  const site = await openSite();
  const [ada, bob, cy] = [
    await site.member('ada'),
    await site.member('bob'),
    await site.member('cyd'),
  ];
  const episode = await createEpisode(ada);
  const program = {
    target_id: episode.program_id,
    target_type: 'program',
    relation_type: 'follow',
  };
  const counts = async () => [
    bodyOf(await site.guest.get('/api/users/ada')).follower_count,
    bodyOf(await site.guest.get(`/api/programs/${program.target_id}`)).follower_count,
  ];
  return { site, ada, bob, cy, episode, program, counts };
}

describe('following', () => {
  test('counts each follower once, under concurrent and repeated taps', async () => {
    const { site, bob, cy, program, counts } = await setUp();
    const taps = (path, people) =>
      Promise.all(people.flatMap((who) => [who.post(path, user('ada')), who.post(path, program)]));

    await taps('/api/relation', [bob, cy, bob, cy]);
    expect(await counts()).toEqual([2, 2]);
    expect(bodyOf(await bob.get(`/api/programs/${program.target_id}`)).is_followed).toBe(true);

    await taps('/api/relation/remove', [bob, bob]);
    expect(await counts()).toEqual([1, 1]);
    expect(handlesOf(await site.guest.get('/api/followers?user_id=ada'))).toEqual(['cyd']);
    expect(handlesOf(await bob.get(`/api/programs/${program.target_id}/followers`))).toEqual([
      'cyd',
    ]);
  });

  test('lists only what is on the site, by kind if asked', async () => {
    const { site, bob, program } = await setUp();
    const following = async (query = '') =>
      bodyOf(await bob.get(`/api/following${query}`)).data.map(
        (row) => row.user?.user_id ?? row.program.title,
      );
    await bob.post('/api/relation', user('cyd'));
    await bob.post('/api/relation', program);
    expect((await following()).sort()).toEqual(['Night Shift', 'cyd']);
    expect(await following('?target_type=program')).toEqual(['Night Shift']);

    await (await site.admin()).post('/api/admin/users/ada', { suspended: true });

    expect(await following()).toEqual(['cyd']);
    expect(bodyOf(await bob.get('/api/user/stats')).following_count).toBe(1);
  });

  test('can be ended, like a block, while its target is off the site', async () => {
    const { site, ada, bob, cy, program, counts } = await setUp();
    const admin = await site.admin();
    const remove = async (who, relation) =>
      (await who.post('/api/relation/remove', relation)).status;
    await bob.post('/api/relation', user('ada'));
    await bob.post('/api/relation', program);
    await cy.post('/api/relation', user('ada', 'block'));
    await admin.post('/api/admin/users/ada', { suspended: true });

    // Whoever has nothing to end does not learn that it exists.
    expect([await remove(cy, user('ada')), await remove(cy, program)]).toEqual([404, 404]);
    expect([await remove(bob, user('ada')), await remove(bob, program)]).toEqual([200, 200]);
    expect(await remove(cy, user(ada.id, 'block'))).toBe(200);

    await admin.post('/api/admin/users/ada', { suspended: false });
    expect(await counts()).toEqual([0, 0]);
    expect(handlesOf(await cy.get('/api/user/blocks'))).toEqual([]);
  });

  test('oneself, or nobody, is refused', async () => {
    const { bob, program } = await setUp();

    expect((await bob.post('/api/relation', user('bob'))).status).toBe(422);
    expect((await bob.post('/api/relation', user('nobody'))).status).toBe(404);
    expect((await bob.post('/api/relation', { ...program, relation_type: 'block' })).status).toBe(
      422,
    );
  });
});

test('a block ends follows, and stops following and commenting until it is lifted', async () => {
  const { ada, bob, episode, program, counts } = await setUp();
  const attempts = async () => [
    (await bob.post('/api/relation', user('ada'))).status,
    (await bob.post('/api/relation', program)).status,
    (await bob.post('/api/comments', { episode_id: episode.id, body: 'Hi' })).status,
    (await ada.post('/api/relation', user('bob'))).status,
  ];
  expect(await attempts()).toEqual([200, 200, 201, 200]);

  const relation = bodyOf(await ada.post('/api/relation', user('bob', 'block')));

  expect(relation).toMatchObject({ is_blocked: true, is_followed: false, follower_count: 0 });
  expect(await attempts()).toEqual([403, 403, 403, 409]);
  expect(await counts()).toEqual([0, 0]);
  expect(handlesOf(await ada.get('/api/user/blocks'))).toEqual(['bob']);

  await ada.post('/api/relation/remove', user('bob', 'block'));
  expect(await attempts()).toEqual([200, 200, 201, 200]);
});

test('a program that is handed over loses the followers whom its new owner has blocked', async () => {
  const { site, ada, bob, cy, program, counts } = await setUp();
  const { target_id: id } = program;
  await joinTeam(ada, id, cy);
  for (const who of [ada, bob]) await who.post('/api/relation', program);
  await cy.post('/api/relation', user('bob', 'block'));
  expect(await counts()).toEqual([0, 2]);

  bodyOf(await ada.post(`/api/programs/${id}/owner`, { user_id: 'cyd' }));

  expect(handlesOf(await site.guest.get(`/api/programs/${id}/followers`))).toEqual(['ada']);
  expect(await counts()).toEqual([0, 1]);
});

test('a suspended member leaves no gap in a page of members', async () => {
  const { site, ada, bob, cy, episode, program } = await setUp();
  const admin = await site.admin();
  for (const who of [bob, cy]) {
    await who.post('/api/relation', user('ada'));
    await who.post('/api/relation', program);
    await who.post('/api/like', { episode_id: episode.id });
    await admin.post('/api/relation', user(who.id, 'block'));
  }
  await admin.post('/api/admin/users/cyd', { suspended: true });

  for (const list of [
    `followers?user_id=${ada.id}&`,
    `programs/${program.target_id}/followers?`,
    `episodes/${episode.id}/likes?`,
    'user/blocks?',
  ]) {
    const page = bodyOf(await admin.get(`/api/${list}limit=1`));
    expect(page, list).toMatchObject({ data: [{ user_id: 'bob' }], next_cursor: null });
  }
});
