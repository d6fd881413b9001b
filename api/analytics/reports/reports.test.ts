import { expect, test } from 'vitest';
import { AGENTS } from '../../../tests/support/agents.ts';
import { openCountedSite } from '../../../tests/support/analytics.ts';
import { createEpisode, setClock } from '../../../tests/support/api.ts';

test('periods, the first 7 and 30 days, and the export agree', async () => {
  setClock('2026-03-01T20:00:00Z');
  const { site, ada, episode, fetchAs, numbersOf } = await openCountedSite(2);
  const formula = await createEpisode(ada, { program_id: episode.program_id, title: '=1+1, "x"' });
  for (const date of ['03-01', '03-07', '03-08', '03-30', '03-31', '04-02']) {
    setClock(`2026-${date}T23:00:00Z`);
    await fetchAs('192.0.2.1', AGENTS.apple, episode);
  }
  const fan = await site.member('fan');
  await fan.post('/api/relation', { target_type: 'program', target_id: episode.program_id });

  expect(await numbersOf(episode)).toMatchObject({
    downloads: 6,
    first_7_days: 2,
    first_30_days: 4,
    headlines: { downloads: { total: 5, previous: 1 } },
  });
  expect((await ada.get('/api/analytics/summary?period=all')).body).toMatchObject({
    dates: { 0: '2026-03-01', length: 33 },
    headlines: { downloads: { total: 6, previous: null }, new_followers: { total: 1 } },
  });
  expect((await fan.get('/api/analytics/summary')).body.downloads).toBe(0);
  expect((await ada.get('/api/analytics/summary?period=week')).status).toBe(422);

  const first = (await ada.get('/api/analytics/episodes?period=7d&limit=1')).body;
  const second = await ada.get(`/api/analytics/episodes?period=7d&cursor=${first.next_cursor}`);
  expect([...first.data, ...second.body.data]).toMatchObject([
    { id: episode.id, period_downloads: 3 },
    { id: formula.id, period_downloads: 0 },
  ]);
  expect((await ada.get('/api/analytics/episodes.csv')).text).toContain(
    `Night Shift,"'=1+1, ""x""",2026-03-01T20:00:00.000Z,0,0,0,0\r\n`,
  );
  const week = await ada.get('/api/analytics/days.csv?period=7d');
  expect(week.headers['content-disposition']).toContain('days-7d-2026-04-02.csv');
  const days = week.text.split('\r\n');
  expect([days[0], days[7]]).toEqual([
    '\uFEFFdate,downloads,listeners,new_followers,live_hours,live_peak',
    '2026-04-02,1,1,1,0,0',
  ]);

  expect((await ada.post('/api/episodes/delete', { id: episode.id })).status).toBe(204);
  expect((await ada.get('/api/analytics/summary')).body.downloads).toBe(6);
});

test("the player's reports count each listener and part once", async () => {
  const { site, episode, numbersOf } = await openCountedSite(2);
  const path = `/api/analytics/episode/${episode.id}/progress`;
  const report = (parts, agent = AGENTS.chrome) =>
    site.guest.post(path, { parts }, { 'user-agent': agent });

  await report([0, 1]);
  await site.analytics.flush();
  await report([1, 2, 19]);
  await report([0], `${AGENTS.chrome} Edg/126`);
  await report([0], 'curl/8.5.0');
  expect((await report([20])).status).toBe(422);
  expect(await numbersOf(episode)).toMatchObject({
    downloads: 0,
    web_plays: 2,
    parts_heard: [2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1],
  });

  for (let sent = 4; sent < 300; sent += 1) await report([0]);
  expect((await report([0])).status).toBe(429);
});
