import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test, type TestContext } from 'vitest';
import { bodyOf } from '../../support/api-caller.ts';
import { createEpisode, createProgram, upload } from '../../support/api-content.ts';
import { mp3File, wavFile } from '../../support/audio.ts';
import { broadcast } from '../../support/encoder.ts';
import { episodesOf, item, openFeedHost, registerFeed, rss } from '../../support/feed-host.ts';
import { childrenOf, isRunning, openFilesOf, signal } from '../../support/processes.ts';
import { until } from '../../support/server.ts';
import { temporaryFolder } from '../../support/temporary-folder.ts';
import { crash, expectWhole } from './aftermath.ts';
import { multipartHead, openStation, pieceAt, TOGETHER, TUS } from './station.ts';

/** An ffmpeg that takes ten minutes for a minute of MP3, until it is told to hurry. */
function slowFfmpeg({ onTestFinished }: TestContext) {
  const folder = temporaryFolder('ffmpeg');
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'ffmpeg');
  const script = `#!/bin/sh
case "$*" in *libmp3lame*) [ -e "$0.hurry" ] || set -- -readrate 0.1 "$@";; esac
exec ffmpeg "$@"`;
  writeFileSync(path, script, { mode: 0o755 });
  return { path, hurry: () => writeFileSync(`${path}.hurry`, '') };
}

describe('after kill -9', TOGETHER, () => {
  test('every acknowledged write is there, and the counts agree with the rows', async (context) => {
    const { expect } = context;
    const station = await openStation(context);
    const { creator, sql } = station;
    const { id: episode_id } = await createEpisode(creator);
    const fan = await station.server.addMember();
    const acknowledged: string[] = [];

    async function comment() {
      acknowledged.push(bodyOf(await fan.post('/api/comments', { episode_id, body: 'Hi' })).id);
    }
    async function waver() {
      for (const path of ['/api/like', '/api/unlike']) bodyOf(await fan.post(path, { episode_id }));
    }
    async function repeat(write: () => Promise<void>) {
      for (;;) await write();
    }
    for (const count of [40, 80]) {
      const writers = Promise.allSettled([comment, comment, comment, waver].map(repeat));
      await until('writes', () => acknowledged.length > count);
      await crash(station);
      // Each was still writing, and none had been refused.
      for (const { reason } of await writers) expect(reason).toBeInstanceOf(TypeError);
    }

    const stored = sql('select id from comments');
    expect(stored).toEqual(expect.arrayContaining(acknowledged));
    expect(bodyOf(await fan.get(`/api/episodes/${episode_id}`))).toMatchObject({
      comment_count: stored.length,
      like_count: sql('select count(*) from likes')[0],
    });
    await expectWhole(context, station);
  });

  test('a resumable upload goes on where it was, and a multipart one is gone', async (context) => {
    const { expect } = context;
    const station = await openStation(context);
    const { creator, begin, filesIn } = station;
    const audio = await mp3File({ seconds: 60 });
    const finished = await upload(creator, audio);
    const path = await station.announceUpload(audio.length);
    bodyOf(await creator.patch(path, audio.subarray(0, 100_000), pieceAt(0)));

    const rest = { ...pieceAt(100_000), 'content-length': audio.length - 100_000 };
    begin(`PATCH ${path}`, rest).write(audio.subarray(100_000, 300_000));
    const { headers, opening } = multipartHead(audio.length);
    begin('POST /api/uploads', headers).write(opening + 'x'.repeat(400_000));
    const sizes = () => filesIn('scratch').map(({ size }) => size);
    await until('both to arrive in part', () => sizes().filter((size) => size >= 300_000)[1]);
    await crash(station, () => expect(sizes()).toHaveLength(2));

    expect((await creator.head(path, TUS)).headers['upload-offset']).toBe('300000');
    bodyOf(await creator.patch(path, audio.subarray(300_000), pieceAt(300_000)));
    const resumed = bodyOf(await creator.post(`${path}/finish`));
    const { id: program_id } = await createProgram(creator);
    for (const { id: upload_id } of [finished, resumed]) {
      const episode = { title: 'Pilot', program_id, upload_id };
      const { audio_path } = bodyOf(await creator.post('/api/episodes', episode));
      expect((await creator.get(audio_path)).bytes.equals(audio)).toBe(true);
    }
    expect(bodyOf(await creator.get('/api/user/storage')).used_bytes).toBe(2 * audio.length);
    await expectWhole(context, station);
  });

  test('ffmpeg ends with the server, and processing is finished once', async (context) => {
    const { expect, onTestFinished } = context;
    const { path, hurry } = slowFfmpeg(context);
    const station = await openStation(context, { FFMPEG_PATH: path });
    const { creator, sql } = station;
    const { id: program_id } = await createProgram(creator);
    const fan = await station.server.addMember();
    bodyOf(await fan.post('/api/relation', { target_type: 'program', target_id: program_id }));
    const audio = wavFile({ seconds: 60, channels: 1 });
    const { id } = await createEpisode(creator, { program_id, audio });

    const isWriting = (pid: number) => openFilesOf(pid).filter((file) => file.endsWith('.tmp'))[1];
    const ffmpeg = await until('ffmpeg to write', () =>
      childrenOf(station.server.pid).find(({ name, pid }) => name === 'ffmpeg' && isWriting(pid)),
    );
    // Held, it stands for an encoding of hours: it cannot end by itself.
    signal(ffmpeg.pid, 'SIGSTOP');
    onTestFinished(() => void (isRunning(ffmpeg.pid) && signal(ffmpeg.pid, 'SIGKILL')));
    await crash(station, async () => {
      expect(sql('select state from episode_audio')).toEqual(['working']);
      expect(station.filesIn('scratch')).not.toEqual([]);
      await until('ffmpeg to end', () => !isRunning(ffmpeg.pid));
      hurry();
    });

    await until('processing', () => sql('select state from episode_audio')[0] === 'done');
    await expectWhole(context, station);
    expect(sql("select role || ' ' || format from audio_assets order by role")).toEqual([
      'edition mp3',
      'original wav',
      'rendition webm',
    ]);
    expect(await episodesOf(fan, program_id)).toMatchObject([
      { id, duration_seconds: expect.closeTo(60, 0) },
    ]);
    expect(bodyOf(await fan.get('/api/notifications')).data).toHaveLength(1);
  });

  test('a feed is imported whole, and then moves in whole', async (context) => {
    const { expect, onTestFinished } = context;
    const station = await openStation(context);
    const { sql } = station;
    const admin = await station.admin();
    const host = await openFeedHost();
    onTestFinished(host.close);
    const audio = await mp3File({ seconds: 20 });
    const items = Array.from({ length: 12 }, (_, index) =>
      item({ title: `Part${index}`, url: host.serve(`/${index}.mp3`, audio) }),
    );
    const tags = `<atom:link rel="next" href="${host.origin}/older.xml"/>`;
    const older = rss({ items: items.slice(6) });

    host.serve('/older.xml', (_, response) => response.write(older.slice(0, 500)));
    const feedUrl = host.serve('/feed.xml', rss({ tags, items: items.slice(0, 6) }));
    const { id } = await registerFeed(admin, feedUrl);
    await until('the second page', () => host.requestsFor('/older.xml')[0]);
    await crash(station, () => {
      expect(sql('select count(*) from episodes')).toEqual([6]);
      host.serve('/older.xml', older);
    });
    await until('the import', () => sql('select is_walked from podcasts')[0]);
    expect(await episodesOf(admin, id)).toHaveLength(12);

    const whole = { 'content-length': audio.length, etag: '"1"' };
    host.serve('/3.mp3', (_, response) =>
      response.writeHead(200, whole).write(audio.subarray(0, 200_000)),
    );
    bodyOf(await admin.post(`/api/programs/${id}/move-in`));
    const copied = () => sql("select count(*) from move_in_copies where state = 'copied'")[0];
    const isHalfway = () => station.filesIn('scratch').some(({ size }) => size === 200_000);
    await until('a download in part', () => copied() > 0 && isHalfway());
    await crash(station, () => {
      expect(copied()).toBeLessThan(12);
      host.serve('/3.mp3', audio, whole);
    });
    await until('the copying', () => copied() === 12);

    bodyOf(await admin.post(`/api/programs/${id}/move-in/cut-over`, {}));
    const episodes = await episodesOf(admin, id);
    expect(episodes).toHaveLength(12);
    for (const { audio_path } of episodes) {
      expect((await admin.get(audio_path)).bytes.equals(audio)).toBe(true);
    }
    expect(station.filesIn('media/audio')).toHaveLength(12);
    await expectWhole(context, station);
  });

  test('a broadcast ends, and what was recorded becomes one draft', async (context) => {
    const { expect } = context;
    const station = await openStation(context);
    const { creator, sql } = station;
    const { program, key } = await station.addRadio();
    const recordedBytes = () => station.filesIn('recordings')[0]?.size ?? 0;
    broadcast(key);
    await until('five seconds on disk', () => recordedBytes() > 80_000);
    let seconds = 0;
    await crash(station, () => {
      expect(sql('select state from recordings')).toEqual(['recording']);
      seconds = recordedBytes() / 16_000;
    });

    await until('the draft', () => sql('select id from episodes')[0]);
    await expectWhole(context, station);
    const episodes = await episodesOf(creator, program.id);
    expect(episodes).toMatchObject([
      { status: 'draft', duration_seconds: expect.closeTo(seconds, 0) },
    ]);
    expect(bodyOf(await creator.get(`/api/episodes/${episodes[0].id}/recording`)).note).toBe(
      'This recording ends early, because the server went down.',
    );
    await until('the broadcast to end', () => sql('select state from broadcasts')[0] === 'ended');
    expect(bodyOf(await creator.get('/api/live')).sources).toEqual([]);
  });
});
