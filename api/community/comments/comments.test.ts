import { expect, test } from 'vitest';
import { bodyOf, createEpisode, openSite, passTime } from '../../../tests/support/api.ts';

async function setUp() {
  const site = await openSite();
  const [ada, bob, cy] = [
    await site.member('ada'),
    await site.member('bob'),
    await site.member('cyd'),
  ];
  const episode = await createEpisode(ada);
  const send = (who, body, fields = {}) => {
    passTime(1);
    return who.post('/api/comments', { episode_id: episode.id, body, ...fields });
  };
  return {
    ...{ site, ada, bob, cy, episode, send },
    say: async (who, body, parent?) => bodyOf(await send(who, body, { parent_id: parent?.id })),
    count: async () => bodyOf(await site.guest.get(`/api/episodes/${episode.id}`)).comment_count,
    /** Each thread as its texts. */
    threads: async (query = '') =>
      bodyOf(await site.guest.get(`/api/comments/${episode.id}${query}`)).data.map((thread) =>
        [thread, ...thread.replies].map(({ body }) => body),
      ),
  };
}

test('threads are newest first, with one level of replies, oldest first', async () => {
  const { ada, bob, say, count, threads } = await setUp();
  const first = await say(bob, '<b>First</b>');
  await say(bob, 'Second');
  let last = first;
  for (const body of ['a', 'b', 'c', 'd']) last = await say(ada, body, last);

  expect(last.parent_id).toBe(first.id);
  expect(await threads()).toEqual([['Second'], ['<b>First</b>', 'a', 'b', 'c']]);
  expect(await threads(`?thread=${first.id}`)).toEqual([['<b>First</b>', 'a', 'b', 'c', 'd']]);
  expect(await count()).toBe(6);
});

test('a deleted comment stays as an empty place only while it has replies', async () => {
  const { site, ada, bob, cy, say, count, threads } = await setUp();
  const first = await say(bob, 'First');
  const reply = await say(cy, 'Reply', first);
  expect((await cy.delete(`/api/comments/${first.id}`)).status).toBe(403);

  const twice = await Promise.all([1, 2].map(() => bob.delete(`/api/comments/${first.id}`)));
  expect(twice.map(({ status }) => status).sort()).toEqual([204, 404]);
  expect([await threads(), await count()]).toEqual([[['', 'Reply']], 1]);

  await ada.delete(`/api/comments/${reply.id}`);
  expect(await count()).toBe(0);
  expect(await site.db.selectFrom('comments').select('id').execute()).toEqual([]);
});

test("a suspended member's words are hidden, and others' replies to them are not", async () => {
  const { site, bob, cy, say, threads } = await setUp();
  await say(bob, 'Alone');
  const answered = await say(bob, 'Answered');
  await say(bob, 'Again', await say(cy, 'Reply', answered));

  await (await site.admin()).post('/api/admin/users/bob', { suspended: true });

  expect(await threads()).toEqual([['', 'Reply']]);
});

test('what is wrong with a comment is said on its field', async () => {
  const { ada, bob, say, send } = await setUp();
  const elsewhere = { episode_id: (await createEpisode(ada)).id };
  const faults = async (...sent) => Object.keys((await send(bob, ...sent)).body.errors ?? {});

  expect(bodyOf(await send(bob, 'Here', { at_seconds: 1.5 })).at_seconds).toBe(1.5);
  expect(await faults(' \n')).toEqual(['body']);
  expect(await faults('x'.repeat(2001))).toEqual(['body']);
  expect(await faults('Late', { at_seconds: 60 })).toEqual(['at_seconds']);
  expect(await faults('Lost', { ...elsewhere, parent_id: (await say(ada, 'Hi')).id })).toEqual([
    'parent_id',
  ]);
});

test('timed comments come in the order of their moments, without those of the blocked', async () => {
  const { ada, bob, cy, episode, send } = await setUp();
  bodyOf(await send(bob, 'Later', { at_seconds: 1 }));
  bodyOf(await send(bob, 'Untimed'));
  bodyOf(await send(ada, 'Opening', { at_seconds: 0 }));
  const timed = async () =>
    bodyOf(await cy.get(`/api/comments/${episode.id}/timed`)).data.map(({ body }) => body);
  expect(await timed()).toEqual(['Opening', 'Later']);

  bodyOf(
    await cy.post('/api/relation', {
      target_id: bob.id,
      target_type: 'user',
      relation_type: 'block',
    }),
  );
  expect(await timed()).toEqual(['Opening']);
});

test('someone who is blocked cannot answer the blocker', async () => {
  const { bob, cy, say, send } = await setUp();
  const { id } = await say(bob, 'First');
  await bob.post('/api/relation', {
    target_id: cy.id,
    target_type: 'user',
    relation_type: 'block',
  });

  expect((await send(cy, 'No', { parent_id: id })).status).toBe(403);
  expect((await send(cy, 'Yes')).status).toBe(201);
});

test('a block hides comments from the blocker, unless they are theirs to moderate', async () => {
  const { ada, bob, cy, episode, say } = await setUp();
  await say(bob, 'Again', await say(bob, 'Abuse'));
  const blocking = { target_id: bob.id, target_type: 'user', relation_type: 'block' };
  for (const who of [ada, cy]) bodyOf(await who.post('/api/relation', blocking));
  const seenBy = async (who) => bodyOf(await who.get(`/api/comments/${episode.id}`)).data;

  expect(await seenBy(cy)).toEqual([]);
  expect(await seenBy(ada)).toMatchObject([
    { body: 'Abuse', permissions: { delete: true }, replies: [{ body: 'Again' }] },
  ]);
});

test('the 31st comment in ten minutes is refused', async () => {
  const { bob, say, send } = await setUp();
  for (let count = 0; count < 30; count += 1) await say(bob, 'Again');

  expect((await send(bob, 'Again')).status).toBe(429);
});

test('a thread takes 500 replies, and no more', async () => {
  const { site, ada, bob, episode, say, send } = await setUp();
  const first = await say(bob, 'First');
  const reply = { episode_id: episode.id, program_id: episode.program_id, parent_id: first.id };
  const rows = Array.from({ length: 499 }, (_, index) => ({
    ...reply,
    id: `reply${index}`,
    author_id: bob.id,
    body: 'More',
    created_at: Date.now(),
  }));
  await site.db.insertInto('comments').values(rows).execute();

  await say(ada, 'The last', first);
  expect((await send(ada, 'One more', { parent_id: first.id })).body).toMatchObject({
    status: 409,
    detail: 'This comment has 500 replies, the limit. Start a new one.',
  });
});
