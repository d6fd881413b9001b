import { expect, test } from 'vitest';
import {
  bodyOf,
  createEpisode,
  createProgram,
  joinTeam,
  openSite,
  passTime,
  PASSWORD,
} from '../../tests/support/api.ts';
import { HOUR_MS, isoTime } from '../platform/units.ts';

async function openCounted() {
  const site = await openSite();
  const [ada, bob] = [await site.member('ada'), await site.member('bob')];
  const { id: program_id } = await createProgram(ada);
  await joinTeam(ada, program_id, bob);

  /** The kept counts as [author, episodes, likes], once they are seen to agree with the rows. */
  async function counts() {
    const kept = await site.db
      .selectFrom('published_counts')
      .selectAll()
      .orderBy('author_id')
      .execute();
    const recounted = await site.db
      .selectFrom('episodes')
      .select(({ fn }) => [
        'program_id',
        'author_id',
        fn.countAll().as('episodes'),
        fn.sum('like_count').as('likes'),
      ])
      .where('status', '=', 'published')
      .groupBy(['program_id', 'author_id'])
      .execute();
    expect(new Set(kept)).toEqual(
      new Set(recounted.map((row) => ({ ...row, author_id: row.author_id ?? '' }))),
    );
    const names = { [ada.id]: 'ada', [bob.id]: 'bob', '': 'nobody' };
    return kept.map(({ author_id, episodes, likes }) => [names[author_id], episodes, likes]);
  }
  return { site, ada, bob, program_id, counts };
}

test('the counts follow an episode through publishing, likes and deletion', async () => {
  const { site, ada, bob, program_id, counts } = await openCounted();
  const { id } = await createEpisode(ada, { program_id, status: 'draft' });
  const update = async (fields) =>
    bodyOf(await ada.post('/api/episodes/update', { id, ...fields }));
  expect(await counts()).toEqual([]);

  await update({ status: 'scheduled', published_at: isoTime(Date.now() + HOUR_MS) });
  expect(await counts()).toEqual([]);
  passTime(2 * HOUR_MS);
  await site.worker.drain();
  expect(await counts()).toEqual([['ada', 1, 0]]);

  await createEpisode(ada, { program_id });
  for (const member of [ada, bob, bob]) await member.post('/api/like', { episode_id: id });
  expect(await counts()).toEqual([['ada', 2, 2]]);
  await update({ status: 'draft' });
  await bob.post('/api/unlike', { episode_id: id });
  expect(await counts()).toEqual([['ada', 1, 0]]);
  await update({ status: 'published' });
  expect(await counts()).toEqual([['ada', 2, 1]]);
  await ada.post('/api/episodes/delete', { id });
  expect(await counts()).toEqual([['ada', 1, 0]]);
  await ada.post('/api/programs/delete', { id: program_id });
  expect(await counts()).toEqual([]);
});

test('the counts follow an author who leaves, and one who takes their episodes over', async () => {
  const { site, ada, bob, program_id, counts } = await openCounted();
  await createEpisode(ada, { program_id });
  const { id } = await createEpisode(bob, { program_id });
  for (const member of [ada, bob]) await member.post('/api/like', { episode_id: id });
  expect(await counts()).toEqual([
    ['ada', 1, 0],
    ['bob', 1, 2],
  ]);

  await bob.post('/api/user/delete', { password: PASSWORD });
  expect(await counts()).toEqual([
    ['nobody', 1, 1],
    ['ada', 1, 0],
  ]);
  expect((await site.guest.get(`/api/programs/${program_id}`)).body.episode_count).toBe(2);

  // As the proof of a claim does.
  await site.db.updateTable('episodes').set({ author_id: ada.id }).execute();
  expect(await counts()).toEqual([['ada', 2, 1]]);
  await ada.post('/api/user/delete', { password: PASSWORD });
  expect(await counts()).toEqual([]);
});
