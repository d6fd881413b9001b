import { readdir, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { bodyOf, createProgram, passTime, setClock } from '../../tests/support/api.ts';
import { openStation } from '../../tests/support/recordings.ts';
import { adtsStream, framesOf, mp3Stream, opusStream } from '../../tests/support/streams.ts';
import { Problem } from '../platform/http/problem.ts';
import { enqueue } from '../platform/jobs/job.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../platform/units.ts';
import { listStretches } from './folder.ts';
import { episodesOfBroadcasts } from './index.ts';
import { processRecording } from './processing.ts';

const NO_FFMPEG = { FFMPEG_PATH: join(import.meta.dirname, 'no-ffmpeg-here') };

// At this rate three seconds are a whole number of frames.
const mp3 = (seconds: number) => mp3Stream({ seconds, sampleRate: 48000 });

test('a date keeps its order after a right-to-left title', async () => {
  setClock('2031-03-08T02:00:00Z');
  const { site, begin, episodesOf } = await openStation(NO_FFMPEG);
  const broadcast = await begin();
  broadcast.write(framesOf(mp3(6)));
  await broadcast.finish();
  await site.db.updateTable('recordings').set({ title: 'רדיו' }).execute();
  expect(await episodesOf(broadcast)).toMatchObject([{ title: 'רדיו, \u200e8 Mar 2031' }]);
});

test('a broadcast becomes one draft with chapters, which reach the feed once it is published', async () => {
  setClock('2031-03-08T02:00:00Z');
  const { site, ada, program, begin, episodesOf, status } = await openStation(NO_FFMPEG);
  const schedule = { program_id: program.id, time_zone: 'America/Chicago', updated_at: 0 };
  await site.db.insertInto('schedules').values(schedule).execute();
  const broadcast = await begin({ 0: 'Connecting', 0.4: 'One', 2: 'One', 3: '<Two>', 5.5: 'Late' });
  broadcast.write(framesOf(mp3(3)));
  broadcast.write(framesOf(mp3(3)));
  await broadcast.finish();
  const { recordings } = await status();
  expect(recordings).toMatchObject([{ title: 'Late Show', state: 'processing' }]);
  await enqueue(site.db, processRecording, { id: recordings[0].id });

  const episodes = await episodesOf(broadcast);
  expect(episodes).toMatchObject([
    {
      title: 'Late Show, 7 Mar 2031',
      status: 'draft',
      duration_seconds: 6,
      audio_type: 'audio/mpeg',
      note: null,
      expires_at: null,
    },
  ]);
  const [{ id, audio_path }] = episodes;
  const { bytes } = await ada.get(audio_path);
  expect([
    bytes.toString('latin1', 21, 25),
    bytes.readUInt32BE(29),
    bytes.readUInt32BE(33),
    bytes[37 + 50],
  ]).toEqual(['Info', 250, 96_384, 128]);
  expect(bytes.subarray(384).equals(Buffer.concat([mp3(3), mp3(3)]))).toBe(true);
  expect(await status()).toEqual({ recordings: [], warnings: [] });
  expect(await readdir(join(site.config.dataDir, 'recordings'))).toEqual([]);
  expect(await site.files()).toHaveLength(
    1 + (await site.files()).filter((path) => path.includes('covers')).length,
  );
  expect(bodyOf(await ada.get('/api/user/storage')).used_bytes).toBe(0);

  const chaptersPath = `/api/episodes/${id}/chapters.json`;
  expect((await site.guest.get(chaptersPath)).status).toBe(404);
  expect((await episodesOfBroadcasts(site.db, null, [broadcast.id])).size).toBe(0);
  await ada.post('/api/episodes/update', { id, status: 'published' });
  expect((await site.guest.get(chaptersPath)).body).toEqual({
    version: '1.2.0',
    chapters: [
      { startTime: 0, title: 'One' },
      { startTime: 3, title: '<Two>' },
    ],
  });
  expect((await site.guest.get(`/programs/${program.id}/feed.xml`)).text).toContain(
    `<podcast:chapters url="https://radio.example.org${chaptersPath}" type="application/json+chapters"`,
  );
  expect(bodyOf(await site.guest.get('/api/episodes?user_id=ada')).data).toHaveLength(1);
});

test('the owner chooses to publish at once, to split, or not to record', async () => {
  setClock('2031-03-08T02:00:00Z');
  const { site, ada, program, path, configure, record, begin, episodesOf } =
    await openStation(NO_FFMPEG);
  const bob = await site.member('bob');
  expect((await bob.get(`${path}/status`)).status).toBe(403);
  await site.db
    .insertInto('program_members')
    .values({ program_id: program.id, user_id: bob.id, role: 'host' })
    .execute();
  expect((await bob.get(path)).body).toEqual({
    mode: 'draft',
    max_minutes: 240,
    expire_days: null,
  });
  expect((await bob.post(path, { mode: 'off' })).status).toBe(403);
  expect((await ada.post(path, { max_minutes: 721 })).status).toBe(422);
  expect((await ada.get(`/api/programs/${(await createProgram(ada)).id}/recording`)).status).toBe(
    409,
  );

  await configure({ mode: 'publish', max_minutes: 1 });
  const parts = await record([mp3(66)], { 10: 'One', 63: 'Two' });
  expect(parts).toMatchObject([
    {
      title: 'Late Show, 8 Mar 2031 (part 1)',
      status: 'published',
      duration_seconds: 60,
      chapters: [[10, 'One']],
    },
    {
      title: 'Late Show, 8 Mar 2031 (part 2)',
      status: 'draft',
      duration_seconds: 6,
      chapters: [
        [0, 'One'],
        [3, 'Two'],
      ],
      note: 'It was not published by itself, because it is shorter than 30 seconds.',
    },
  ]);

  const stopped = await begin();
  stopped.write(framesOf(mp3(33)));
  await site.db.updateTable('broadcasts').set({ end_reason: 'stopped' }).execute();
  await stopped.finish();
  expect(await episodesOf(stopped)).toMatchObject([{ status: 'draft' }]);
  const cutShort = await begin();
  await site.db.updateTable('broadcasts').set({ end_reason: 'shutdown' }).execute();
  cutShort.write(framesOf(mp3(33)));
  await cutShort.finish();
  expect(await episodesOf(cutShort)).toMatchObject([
    { status: 'draft', note: 'This recording ends early, because the server was shut down.' },
  ]);
  expect(await record([mp3(0.5)])).toEqual([]);
  await configure({ mode: 'off' });
  expect(await record([mp3(3)])).toEqual([]);
});

test('without ffmpeg, each format is a draft that says why, and Opus stays out of the feed', async () => {
  const { site, ada, program, configure, record } = await openStation(NO_FFMPEG);
  await configure({ mode: 'publish' });
  const streams = [
    adtsStream({ seconds: 32, sampleRate: 48000 }),
    opusStream({ seconds: 20 }),
    opusStream({ seconds: 20, serial: 2 }),
  ];
  const [aac, opus, ...rest] = await record(streams, { 52: 'After the seam' });
  expect(rest).toEqual([]);
  expect(aac).toMatchObject({
    status: 'draft',
    audio_type: 'audio/x-m4a',
    duration_seconds: 32,
    note: 'The stream changed its format, and the parts could not be joined because this server has no ffmpeg.',
  });
  const m4a = (await ada.get(aac.audio_path)).bytes;
  expect(m4a.toString('latin1').match(/moov|mdat/g)).toEqual(['moov', 'mdat']);
  expect(opus).toMatchObject({
    status: 'draft',
    audio_type: 'audio/ogg',
    audio_state: 'site-only',
    duration_seconds: 40,
    chapters: [[20, 'After the seam']],
  });
  expect(opus.note).toContain('It was sent as Opus');
  // The splitter drops a page with a wrong checksum or serial number.
  const pages = framesOf((await ada.get(opus.audio_path)).bytes);
  expect([pages.length, pages.filter(({ header }) => header).length]).toEqual([402, 2]);

  for (const { id } of [aac, opus])
    await ada.post('/api/episodes/update', { id, status: 'published' });
  await site.worker.drain();
  const feed = (await site.guest.get(`/programs/${program.id}/feed.xml`)).text;
  expect(feed.match(/type="audio[^"]+"/g)).toEqual(['type="audio/x-m4a"']);
  expect(site.logged.filter(({ level }) => level === 'error')).toEqual([]);
});

test('what a dead process received becomes an episode, and a deleted program leaves nothing', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const { site, ada, program, begin, episodesOf, status } = await openStation(NO_FFMPEG);
  const dead = await begin();
  dead.write(framesOf(mp3(3)));
  const file = await vi.waitUntil(async () => {
    const [stretch] = await listStretches(
      site.config,
      (await status()).recordings[0]?.id ?? 'none',
    );
    return stretch?.sizeBytes === 48_000 && stretch;
  }, 20_000);
  await truncate(file.path, 47_900);
  expect(await episodesOf(dead)).toEqual([]);
  passTime(MINUTE_MS);
  expect(await episodesOf(dead)).toMatchObject([
    { duration_seconds: 2.976, note: 'This recording ends early, because the server went down.' },
  ]);
  await dead.finish();

  const doomed = await begin();
  doomed.write(framesOf(mp3(3)));
  await vi.waitUntil(async () => (await status()).recordings.length, 20_000);
  await ada.post('/api/programs/delete', { id: program.id });
  doomed.write(framesOf(mp3(30)));
  await doomed.finish();
  await site.worker.drain();
  expect(await readdir(join(site.config.dataDir, 'recordings'))).toEqual([]);
  expect((await site.files()).filter((path) => !path.includes('covers'))).toEqual([]);
});

test('a full or slow disk stops the recording with a warning, and keeps what it has', async () => {
  const { site, begin, episodesOf, status } = await openStation(NO_FFMPEG);
  const room = vi.spyOn(site.platform.scratch, 'requireRoom');
  room.mockResolvedValueOnce().mockRejectedValue(new Problem(507, 'No room'));
  const full = await begin();
  full.write(framesOf(mp3(30)));
  await full.finish();
  expect(await episodesOf(full)).toEqual([]);
  expect(await status()).toMatchObject({
    recordings: [{ state: 'waiting' }],
    warnings: [{ reason: 'disk-full' }],
  });
  room.mockRestore();
  passTime(2 * MINUTE_MS);
  expect(await episodesOf(full)).toMatchObject([
    {
      duration_seconds: 10.008,
      note: "This recording ends early, because the server's disk was full.",
    },
  ]);

  // All of it arrives before the first write can end.
  const slow = await begin({ 603: 'After the gap' });
  slow.write(framesOf(mp3(600)));
  slow.write(framesOf(mp3(6)));
  await slow.finish();
  expect(await episodesOf(slow)).toMatchObject([
    { duration_seconds: 393.24 },
    { duration_seconds: 6, chapters: [[3, 'After the gap']] },
  ]);
  expect((await status()).warnings).toMatchObject([
    { reason: 'disk-slow' },
    { reason: 'disk-full' },
  ]);
});

test('only a recording that was never let out expires', async () => {
  setClock('2031-03-08T02:00:00Z');
  const { site, ada, configure, record } = await openStation(NO_FFMPEG);
  await configure({ expire_days: 2 });
  const [[forgotten], [withdrawn]] = [await record([mp3(3)]), await record([mp3(3)])];
  expect(forgotten.expires_at).toBe('2031-03-10T02:00:00.000Z');
  for (const status of ['published', 'draft'])
    await ada.post('/api/episodes/update', { id: withdrawn.id, status });

  async function statusesAfter(ms: number) {
    passTime(ms);
    await site.worker.drain();
    return Promise.all(
      [forgotten, withdrawn].map(async ({ audio_path }) => (await ada.head(audio_path)).status),
    );
  }
  expect(await statusesAfter(2 * DAY_MS - HOUR_MS)).toEqual([200, 200]);
  expect(await statusesAfter(2 * HOUR_MS)).toEqual([404, 200]);
});
