import { expect, test } from 'vitest';
import {
  bodyOf,
  createEpisode,
  createProgram,
  joinTeam,
  openSite,
  titlesOf,
} from '../../tests/support/api.ts';

const bulk = async (caller, path: string, rows: { id: string }[]) =>
  bodyOf(await caller.post(`/api/dashboard/${path}`, { ids: rows.map(({ id }) => id) }));

test('episodes are published in the order of their making, unpublished and deleted', async () => {
  const site = await openSite();
  const ada = await site.member();
  const draft = { program_id: (await createProgram(ada)).id, status: 'draft' };
  const one = await createEpisode(ada, { ...draft, title: 'One' });
  const two = await createEpisode(ada, { ...draft, title: 'Two' });
  const shown = async () => titlesOf(await site.guest.get('/api/episodes')).sort();

  expect(await bulk(ada, 'episodes/publish', [two, one, two])).toEqual({
    done: [one.id, two.id],
    refused: [],
  });
  expect(await shown()).toEqual(['One', 'Two']);
  await bulk(ada, 'episodes/unpublish', [one]);
  expect(await shown()).toEqual(['Two']);
  await bulk(ada, 'episodes/delete', [one, two]);
  expect(titlesOf(await ada.get('/api/dashboard/episodes'))).toEqual([]);
});

test.each(['publish', 'unpublish', 'delete'])(
  'a refused row says why, stays as it was and stops no other: %s',
  async (action) => {
    const site = await openSite();
    const [ada, bea] = [await site.member(), await site.member('bea')];
    const open = await createEpisode(bea);
    const hidden = await createEpisode(bea, { status: 'draft' });
    const own = await createEpisode(ada, { status: 'draft' });

    expect(
      await bulk(ada, `episodes/${action}`, [open, hidden, { id: 'gone' }, own]),
    ).toMatchObject({
      done: [own.id],
      refused: [
        { id: open.id, status: 403, detail: "Only the program's team can do this." },
        { id: hidden.id, status: 404 },
        { id: 'gone', status: 404 },
      ],
    });
    expect(bodyOf(await bea.get('/api/dashboard/episodes')).data).toMatchObject([
      { status: 'draft' },
      { status: 'published' },
    ]);
  },
);

test("a host cannot delete the program, nor a member another's post", async () => {
  const site = await openSite();
  const [ada, bea] = [await site.member(), await site.member('bea')];
  const [own, shared] = [await createProgram(ada), await createProgram(bea, { kind: 'radio' })];
  await joinTeam(bea, shared.id, ada);
  const write = async (author) =>
    bodyOf(await author.post('/api/posts', { title: 'A', body: 'B' }));
  const [mine, hers] = [await write(ada), await write(bea)];

  expect(await bulk(ada, 'programs/delete', [shared, own])).toEqual({
    done: [own.id],
    refused: [{ id: shared.id, status: 403, detail: "Only the program's owner can do this." }],
  });
  expect(await bulk(ada, 'posts/delete', [hers, mine])).toMatchObject({
    done: [mine.id],
    refused: [{ id: hers.id, status: 403 }],
  });

  const ids = Array.from({ length: 101 }, String);
  const tooMany = await ada.post('/api/dashboard/posts/delete', { ids: ids.fill('x') });
  expect(tooMany.body.errors).toEqual({ ids: ['Choose at most 100 at a time'] });
});
