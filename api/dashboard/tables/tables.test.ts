import { expect, test } from 'vitest';
import {
  bodyOf,
  createEpisode,
  createProgram,
  joinTeam,
  openSite,
  titlesOf,
} from '../../../tests/support/api.ts';
import { openShow } from '../../../tests/support/moving.ts';
import { like } from '../../../tests/support/notifications.ts';

test('the tables hold what the teams of the caller made, filtered, sorted and paged', async () => {
  const site = await openSite();
  const [ada, bea, admin] = [await site.member(), await site.member('bea'), await site.admin()];
  const own = await createProgram(ada, { title: 'Harbour' });
  const shared = await createProgram(bea, { title: 'Attic', kind: 'radio' });
  await joinTeam(bea, shared.id, ada);
  await like(bea, await createEpisode(ada, { program_id: own.id, title: 'buoys' }));
  await createEpisode(ada, { program_id: own.id, title: 'Cranes', status: 'draft' });
  await createEpisode(bea, { program_id: shared.id, title: 'Albums' });
  await createEpisode(bea, { title: 'Not hers' });

  const episodes = async (query = '') =>
    titlesOf(await ada.get(`/api/dashboard/episodes?${query}`));
  expect(await episodes()).toEqual(['Albums', 'Cranes', 'buoys']);
  expect(await episodes('status=draft')).toEqual(['Cranes']);
  expect(await episodes(`program_id=${shared.id}`)).toEqual(['Albums']);
  expect(await episodes('q=harbour+BUOY')).toEqual(['buoys']);
  expect(await episodes('sort=likes&limit=1')).toEqual(['buoys']);
  const byTitle = 'sort=title&order=asc&limit=2';
  const first = bodyOf(await ada.get(`/api/dashboard/episodes?${byTitle}`));
  expect(first).toMatchObject({ total: 3, data: [{ title: 'Albums' }, { title: 'buoys' }] });
  expect(await episodes(`${byTitle}&cursor=${first.next_cursor}`)).toEqual(['Cranes']);

  expect(bodyOf(await ada.get('/api/dashboard/programs?sort=episodes')).data).toMatchObject([
    { title: 'Harbour', episode_count: 2, downloads: 0, permissions: { edit: true } },
    { title: 'Attic', episode_count: 1, downloads: 0, permissions: { edit: false } },
  ]);
  expect(titlesOf(await ada.get('/api/dashboard/programs?kind=radio'))).toEqual(['Attic']);
  expect(titlesOf(await ada.get('/api/dashboard/programs?status=pending'))).toEqual([]);
  expect(titlesOf(await admin.get('/api/dashboard/episodes'))).toEqual([]);

  for (const [table, sorts] of Object.entries({
    programs: ['updated', 'title', 'episodes', 'followers', 'downloads'],
    episodes: ['date', 'status', 'downloads', 'comments'],
  })) {
    for (const sort of sorts) {
      const path = `/api/dashboard/${table}?sort=${sort}&limit=1`;
      const { data, next_cursor } = bodyOf(await ada.get(path));
      const [second] = titlesOf(await ada.get(`${path}&cursor=${next_cursor}`));
      expect(new Set([data[0].title, second].filter(Boolean)).size, path).toBe(2);
    }
  }
});

test("the table of posts holds the caller's own, and looks in their text", async () => {
  const site = await openSite();
  const [ada, bea] = [await site.member(), await site.member('bea')];
  await ada.post('/api/posts', { title: 'Spring', body: 'New tides' });
  await ada.post('/api/posts', { title: 'Winter', body: 'Ice' });
  await bea.post('/api/posts', { title: 'Tides', body: 'Hers' });

  const path = '/api/dashboard/posts';
  expect(titlesOf(await ada.get(`${path}?sort=title`))).toEqual(['Winter', 'Spring']);
  expect(titlesOf(await ada.get(`${path}?q=tides`))).toEqual(['Spring']);
  expect((await ada.get(`${path}?sort=likes`)).status).toBe(422);
});

test('an episode is marked as outside until its audio has been copied here', async () => {
  const { owner, episode, list } = await openShow();
  const { copy } = await list([episode('One')]);
  const rows = async () => bodyOf(await owner.get('/api/dashboard/episodes')).data;
  expect(await rows()).toMatchObject([{ is_outside: true }]);
  await copy();
  expect(await rows()).toMatchObject([{ is_outside: false }]);
});
