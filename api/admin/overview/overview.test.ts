import { expect, test } from 'vitest';
import {
  bodyOf,
  createEpisode,
  createProgram,
  openSite,
  setClock,
  titlesOf,
} from '../../../tests/support/api.ts';

const PATH = '/api/analytics/dashboard';

test('the overview counts what there is and what waits', async () => {
  const site = await openSite();
  const [root, ada] = [await site.admin(), await site.member('ada')];
  const { id: program_id } = await createProgram(ada, { title: 'One', genre: 'Music' });
  await createProgram(ada, { title: 'Two', genre: 'Music' });
  await createProgram(ada, { title: 'Three', genre: 'Arts' });
  const held = await createProgram(ada, { title: 'Four', genre: 'News' });
  await root.post(`/api/admin/programs/${held.id}/status`, { status: 'pending' });
  for (const status of ['published', 'draft']) await createEpisode(ada, { program_id, status });
  await root.post('/api/reports', { target_type: 'user', target_id: 'ada', reason: 'spam' });

  expect(bodyOf(await root.get(`${PATH}/stats`))).toEqual({
    ...{ users: 2, programs: 4, podcasts: 0, episodes: 1, downloads: 0, posts: 0, comments: 0 },
    ...{ pending_programs: 1, open_reports: 1, failing_podcasts: 0 },
  });
  expect(bodyOf(await root.get(`${PATH}/genre-distribution`)).data).toEqual([
    { genre: 'Music', count: 2 },
    { genre: 'Arts', count: 1 },
  ]);
  expect(titlesOf(await root.get(`${PATH}/recent-programs?limit=1`))).toEqual(['Four']);
  expect(bodyOf(await root.get(`${PATH}/recent-users`)).data).toMatchObject([
    { user_id: 'ada' },
    { user_id: 'root' },
  ]);
});

test('the trend has every day of the period, cut at midnight UTC', async () => {
  const site = await openSite();
  const times = ['02-23T23:59:59.999', '02-24T00:00:00', '02-28T08:00:00', '02-28T23:59:59.999'];
  for (const [index, time] of times.entries()) {
    setClock(`2027-${time}Z`);
    await site.member(`member${index}`);
  }
  setClock('2027-03-02T10:00:00Z');
  const root = await site.admin();

  expect(bodyOf(await root.get(`${PATH}/user-trend?period=7d`)).data).toEqual([
    { date: '2027-02-24', count: 1, total: 2 },
    { date: '2027-02-25', count: 0, total: 2 },
    { date: '2027-02-26', count: 0, total: 2 },
    { date: '2027-02-27', count: 0, total: 2 },
    { date: '2027-02-28', count: 2, total: 4 },
    { date: '2027-03-01', count: 0, total: 4 },
    { date: '2027-03-02', count: 1, total: 5 },
  ]);
  expect((await root.get(`${PATH}/user-trend?period=ever`)).status).toBe(422);
});
