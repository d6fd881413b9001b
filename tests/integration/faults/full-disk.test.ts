import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { MB } from '../../../api/platform/units.ts';
import { bodyOf } from '../../support/api-caller.ts';
import { createEpisode, upload } from '../../support/api-content.ts';
import { mp3File } from '../../support/audio.ts';
import { broadcast } from '../../support/encoder.ts';
import { episodesOf } from '../../support/feed-host.ts';
import { signal } from '../../support/processes.ts';
import { until } from '../../support/server.ts';
import { mp3Stream } from '../../support/streams.ts';
import { openOnSmallDisk } from './small-disk.ts';
import { multipartHead, pieceAt, TOGETHER, TUS } from './station.ts';

const FULL =
  "The server's disk is full, so this was not saved. Ask the admin to make space, then try again.";
const AT_RESERVE =
  'The server has no room for this file: it keeps 16 MB of its disk free. Ask the admin to make space, then try again.';

describe('a full disk', TOGETHER, () => {
  test('at the reserve, uploads are refused while writing and deleting go on', async (context) => {
    const { expect } = context;
    const { station, fillUntil, clear, filesIn } = await openOnSmallDisk(context);
    const { creator } = station;
    const { id: episode_id } = await createEpisode(creator);
    const file = await mp3File({ seconds: 60 });
    fillUntil(16 * MB);

    const refusal = { status: 507, detail: AT_RESERVE };
    expect((await creator.post('/api/uploads', { file })).body).toMatchObject(refusal);
    await expect(station.announceUpload(file.length)).rejects.toThrow(AT_RESERVE);
    expect((await creator.post('/api/comments', { episode_id, body: 'Hi' })).status).toBe(201);
    expect((await creator.post('/api/episodes/delete', { id: episode_id })).status).toBe(204);
    expect(filesIn('scratch')).toEqual([]);
    const admin = await station.admin();
    await until(
      'the trash',
      async () => bodyOf(await admin.get('/api/admin/clean-up')).trash.file_count,
    );
    expect((await admin.delete('/api/admin/trash')).status).toBe(204);
    await until('the file to go', () => filesIn('media/audio').length === 0);

    clear();
    await upload(creator, file);
  });

  test('uploads that it overtakes say so, and a resumable one goes on later', async (context) => {
    const { expect } = context;
    const { station, fill, clear, filesIn } = await openOnSmallDisk(context);
    const { creator, begin } = station;
    const audio = await mp3File({ seconds: 60 });
    const path = await station.announceUpload(audio.length);
    const { headers, opening } = multipartHead(2 * audio.length);
    const sockets = [
      begin(`PATCH ${path}`, { ...pieceAt(0), 'content-length': audio.length }),
      begin('POST /api/uploads', headers),
    ];
    sockets[1].write(opening);
    const answers = ['', ''];
    for (const [index, socket] of sockets.entries()) {
      socket.on('data', (text) => (answers[index] += text)).write(audio.subarray(0, 400_000));
    }
    await until('both to begin', () => filesIn('scratch').filter(({ size }) => size > 390_000)[1]);

    fill();
    for (const socket of sockets) socket.write(audio.subarray(400_000));
    await until('the answers', () => answers.every((text) => text.includes('"detail"')));
    for (const text of answers) expect(text).toMatch(/^HTTP\/1.1 507 .*disk is full/s);

    clear();
    const offset = (await creator.head(path, TUS)).headers['upload-offset'];
    bodyOf(await creator.patch(path, audio.subarray(Number(offset)), pieceAt(offset)));
    const { id } = bodyOf(await creator.post(`${path}/finish`));
    expect(filesIn('media/audio')).toMatchObject([{ name: id, size: audio.length }]);
    expect(filesIn('scratch')).toEqual([]);
  });

  test('writes are refused and reads go on; the log and mail come back', async (context) => {
    const { expect } = context;
    const { station, root, fill, clear, filesIn } = await openOnSmallDisk(context);
    const { creator, server } = station;
    const { id: episode_id, audio_path } = await createEpisode(creator);
    const comment = () => creator.post('/api/comments', { episode_id, body: 'Hi' });
    const mailCount = () => filesIn('outbox').length;
    await until(
      'the first jobs',
      async () => bodyOf(await (await station.admin()).get('/api/admin/jobs')).queued_count === 0,
    );
    // Makes SQLite's journal grow and start over, so that it has room for the next few writes.
    for (let count = 0; count < 80; count += 1) bodyOf(await comment());
    const mailBefore = mailCount();

    fill();
    bodyOf(await creator.post('/api/forgot-password', { email: 'member1@example.org' }));
    let saved = 80;
    let answer = await comment();
    for (; answer.status === 201; answer = await comment()) saved += 1;
    expect(answer.body).toMatchObject({ status: 507, detail: FULL });
    // More than the last page of the log file holds.
    for (let count = 0; count < 60; count += 1) bodyOf(await creator.get('/api/user'));
    for (const path of ['/', `/episodes/${episode_id}`, audio_path]) {
      expect((await creator.get(path)).status).toBe(200);
    }
    // Each try to save the mail has a file of its own for a moment.
    expect(filesIn('outbox').filter(({ name }) => name.endsWith('.eml'))).toHaveLength(mailBefore);

    clear();
    bodyOf(await comment());
    await creator.get('/api/programs/logged-again');
    await until('the log', () => server.output().includes('/api/programs/logged-again'));
    await until(
      'the mail',
      () => filesIn('outbox').filter(({ name }) => name.endsWith('.eml'))[mailBefore],
    );
    expect(mailCount()).toBe(mailBefore + 1);

    signal(server.pid, 'SIGSTOP');
    for (const name of ['skywave.db', 'skywave.db-wal']) {
      copyFileSync(join(root, name), join(station.dataDir, name));
    }
    expect(station.sql('pragma integrity_check')).toEqual(['ok']);
    expect(station.sql('select count(*) from comments')).toEqual([saved + 1]);
    expect(station.sql('select comment_count from episodes')).toEqual([saved + 1]);
  });

  test('a broadcast goes on, and its recording is kept and starts again', async (context) => {
    const { expect } = context;
    const { station, fill, clear, filesIn } = await openOnSmallDisk(context);
    const { creator } = station;
    const { program, key } = await station.addRadio();
    const status = async () =>
      bodyOf(await creator.get(`/api/programs/${program.id}/recording/status`));
    const encoder = broadcast(key);
    const listener = await station.listen(program.id);
    await until('the recording', () => filesIn('recordings')[0]?.size > 60_000);

    // With the database refused too, there is nowhere to note what happened.
    fill();
    while ((await creator.post('/api/posts', { title: 'News', body: 'Hi' })).status === 201);
    await listener.hearMore();
    await listener.hearMore();
    const [first] = filesIn('recordings');
    clear();
    // The recorder tries again after a minute of audio.
    encoder.write(mp3Stream({ seconds: 60 }));

    await until('a new part', () => filesIn('recordings').some(({ name }) => name !== first.name));
    const draft = await until('the draft', async () => (await episodesOf(creator, program.id))[0]);
    expect(draft.duration_seconds).toBeCloseTo(first.size / 16_000, 0);
    expect(bodyOf(await creator.get(`/api/episodes/${draft.id}/recording`)).note).toBe(
      "This recording ends early, because the server's disk was full.",
    );
    expect((await status()).warnings).toMatchObject([{ reason: 'disk-full' }]);
  });
});
