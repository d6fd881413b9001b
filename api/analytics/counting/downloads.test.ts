import { expect, test } from 'vitest';
import { AGENTS } from '../../../tests/support/agents.ts';
import { openCountedSite, SECOND } from '../../../tests/support/analytics.ts';
import { createEpisode, openSite, setClock } from '../../../tests/support/api.ts';
import { mp3File } from '../../../tests/support/audio.ts';

const { apple, antennaPod, chrome, overcast } = AGENTS;
const seconds = (from: number, to: number) => ({ range: `bytes=${from * SECOND}-${to * SECOND}` });

test('a scripted day of requests gives the totals that were worked out beforehand', async () => {
  setClock('2026-03-10T08:00:00Z');
  const { site, ada, episode: long, fetchAs, numbersOf } = await openCountedSite();
  const { program_id } = long;
  const short = await createEpisode(ada, { program_id, audio: await mp3File({ seconds: 20 }) });
  const draft = await createEpisode(ada, { program_id, status: 'draft' });

  const script = [
    // The whole file, three times: 1.
    ['192.0.2.1', apple, long],
    ['192.0.2.1', apple, long],
    ['::ffff:192.0.2.1', apple, long],
    // Another app at that address: 2.
    ['192.0.2.1', antennaPod, long],
    // A probe, then pieces that make a minute together: 3.
    ['192.0.2.2', overcast, long, { range: 'bytes=0-1' }],
    ['192.0.2.2', overcast, long, seconds(0, 25)],
    ['192.0.2.2', overcast, long, seconds(70, 90)],
    ['192.0.2.2', overcast, long, seconds(25, 45)],
    // Two addresses in one /64: 4. Another /64: 5.
    ['2001:db8:0:1::a', antennaPod, long],
    ['2001:db8:0:1:ffff::b', antennaPod, long],
    ['2001:db8:0:2::a', antennaPod, long],
    // A browser that asks for it all, and leaves after 75 seconds' worth: 6.
    ['192.0.2.3', chrome, long, { range: 'bytes=0-', stopAfter: 75 * SECOND }],

    // None of these is a download.
    ['192.0.2.4', chrome, long, { range: 'bytes=0-', stopAfter: 20 * SECOND }],
    ['192.0.2.5', apple, long, seconds(0, 40)],
    ['192.0.2.5', apple, long, seconds(0, 40)],
    ['192.0.2.5', apple, long, seconds(30, 59)],
    ['192.0.2.6', apple, long, { range: 'bytes=0-1' }],
    ['192.0.2.7', apple, long, { method: 'HEAD' }],
    ['192.0.2.8', apple, long, { 'if-none-match': '*' }],
    ['192.0.2.9', apple, long, { range: 'bytes=99999999-' }],
    ['192.0.2.10', 'Mozilla/5.0 (compatible; Googlebot/2.1)', long],
    ['192.0.2.11', 'curl/8.5.0', long],
    ['192.0.2.12', '', long],
    ['192.0.2.1', 'atc/1.0 watchOS/10.4 model/Watch6,1', long],
    ['192.0.2.13', chrome, draft, { authorization: `Bearer ${ada.token}` }],

    // A file under a minute counts only whole: 2, of which one is a new listener.
    ['192.0.2.1', apple, short],
    ['192.0.2.14', apple, short, seconds(0, 19)],
    ['192.0.2.15', apple, short, { range: 'bytes=0-1' }],
    ['192.0.2.15', apple, short, { range: 'bytes=2-' }],
  ];
  for (const [index, request] of script.entries()) {
    await fetchAs(...request);
    if (index % 3 === 0) await site.analytics.flush();
  }

  expect((await numbersOf(long)).downloads).toBe(6);
  expect((await numbersOf(short)).downloads).toBe(2);
  expect((await numbersOf(draft)).downloads).toBe(0);
  expect((await ada.get(`/api/analytics/program/${program_id}/listeners`)).body).toMatchObject({
    downloads: 8,
    headlines: { downloads: { total: 8 }, listeners: { total: 7 } },
    apps: [
      { name: 'AntennaPod', downloads: 3 },
      { name: 'Apple Podcasts', downloads: 3 },
      { name: 'Overcast', downloads: 1 },
      { name: 'Web browser', downloads: 1 },
    ],
  });

  // The next day the same listener counts again, and yesterday's pieces no longer add up.
  setClock('2026-03-11T00:00:01Z');
  await fetchAs('192.0.2.1', apple, long);
  await fetchAs('192.0.2.5', apple, long, seconds(59, 80));
  const { headlines } = await numbersOf(long, '7d');
  expect(headlines.downloads.series).toEqual([0, 0, 0, 0, 0, 6, 1]);
});

test('the header is no part of the minute, and two files of an episode make one download', async () => {
  const { site, episode, fetchAs, numbersOf } = await openCountedSite();
  const asset = await site.db.selectFrom('audio_assets').selectAll().executeTakeFirstOrThrow();
  const { storage } = site.platform;
  await storage.put('audio/small', await storage.read(`audio/${asset.id}`));
  // Half of it is header, so a second of its audio is half as many bytes.
  const header_bytes = 60 * SECOND;
  await site.db
    .insertInto('audio_assets')
    .values({ ...asset, id: 'small', header_bytes })
    .execute();
  const small = { audio_path: `/media/${episode.id}/small.mp3` };

  await fetchAs('192.0.2.1', apple, small, seconds(0, 85));
  expect((await numbersOf(episode)).downloads).toBe(0);
  await fetchAs('192.0.2.1', apple, episode, seconds(50, 65));
  expect((await numbersOf(episode)).downloads).toBe(1);
  await fetchAs('192.0.2.1', apple, small);
  expect((await numbersOf(episode)).downloads).toBe(1);
});

test('one address counts as at most 50 listeners of an episode', async () => {
  const { site, episode, fetchAs, numbersOf } = await openCountedSite(2);
  for (let version = 0; version < 55; version += 1) {
    await fetchAs('192.0.2.1', `AntennaPod/3.${version}`, episode);
    if (version === 30) await site.analytics.flush();
  }
  await fetchAs('192.0.2.2', antennaPod, episode);
  expect((await numbersOf(episode)).downloads).toBe(51);
});

test('processes share one count, and each writes what it holds when it stops', async () => {
  const { site, episode, fetchAs, numbersOf } = await openCountedSite();
  const other = await openSite(site.settings);
  await fetchAs('192.0.2.1', apple, episode, seconds(0, 40));
  await fetchAs('192.0.2.1', apple, episode, { ...seconds(40, 70), from: other });
  await fetchAs('192.0.2.2', apple, episode);
  await fetchAs('192.0.2.2', apple, episode, { from: other });
  await fetchAs('192.0.2.3', apple, episode, { from: other });
  await other.close();
  expect((await numbersOf(episode)).downloads).toBe(3);
});

test('a batch that the database refuses is written later', async () => {
  const { site, episode, fetchAs, numbersOf } = await openCountedSite(2);
  await site.db.schema.alterTable('app_days').renameTo('away').execute();
  await fetchAs('192.0.2.1', apple, episode);
  await site.analytics.flush();
  expect(site.logged.at(-1).msg).toBe('Listening was not counted yet');
  await site.db.schema.alterTable('away').renameTo('app_days').execute();
  expect((await numbersOf(episode)).downloads).toBe(1);
});

test('no address is stored, and the hashes go an hour after their day', async () => {
  setClock('2026-03-10T23:00:00Z');
  const { site, episode, fetchAs, numbersOf } = await openCountedSite(2);
  const stored = (table) => site.db.selectFrom(table).selectAll().execute();
  const { headers } = await fetchAs('192.0.2.1', apple, episode);
  await site.analytics.flush();
  expect(headers.has('set-cookie')).toBe(false);
  expect(await stored('listens')).toHaveLength(1);
  expect(JSON.stringify(await stored('listens'))).not.toMatch(/192\.0\.2|CFNetwork/);

  setClock('2026-03-11T01:00:01Z');
  await site.worker.drain();
  expect([await stored('listens'), await stored('listener_keys')]).toEqual([[], []]);
  expect((await numbersOf(episode)).downloads).toBe(1);
});
