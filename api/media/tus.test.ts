import { stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Upload } from 'tus-js-client';
import { describe, expect, test } from 'vitest';
import { API_LINKS, openFrontDoor } from '../../tests/support/api-server.ts';
import { createProgram, openSite, passTime } from '../../tests/support/api.ts';
import { mp3File } from '../../tests/support/audio.ts';
import { GB, HOUR_MS } from '../platform/units.ts';

const mp3 = await mp3File({ seconds: 20, title: 'Pilot' });
const TUS = { 'tus-resumable': '1.0.0' };
const pieceAt = (offset) => ({
  ...TUS,
  'upload-offset': String(offset),
  'content-type': 'application/offset+octet-stream',
});

async function openUploads(link, settings) {
  const site = await openSite(settings);
  const door = await openFrontDoor(site, { link });
  const member = await site.member();
  const ada = door.as(member);
  const authorization = `Bearer ${member.token}`;
  const announce = (length) =>
    ada.post('/api/uploads/resumable', undefined, { ...TUS, 'upload-length': String(length) });

  return {
    site,
    door,
    ada,
    authorization,
    announce,
    start: async (length = mp3.length) => (await announce(length)).headers.location,
    offsetOf: async (path) => (await ada.head(path, TUS)).headers['upload-offset'],
    usedBytes: async () => (await ada.get('/api/user/storage')).body.used_bytes,

    /** Promises the whole file, and falls silent once 100,000 bytes of it have arrived. */
    async sendPart(path) {
      const headers = { ...pieceAt(0), authorization, 'content-length': mp3.length };
      const request = door.begin('PATCH', path, headers);
      request.write(mp3.subarray(0, 100_000));
      const file = join(site.platform.scratch.directory, basename(path));
      await expect.poll(() => stat(file), { timeout: 20_000 }).toMatchObject({ size: 100_000 });
      return request;
    },

    async storedAudio(path) {
      const { id } = (await ada.post(`${path}/finish`)).body;
      return Buffer.concat(await (await site.platform.storage.read(`audio/${id}`)).toArray());
    },
  };
}

describe.each(API_LINKS)('with the API %s', (link) => {
  test('a tus client uploads in pieces, and the file becomes an episode', async () => {
    const { door, ada, authorization, site } = await openUploads(link);
    const url = await new Promise((resolve, reject) => {
      const upload = new Upload(mp3, {
        endpoint: `${door.url}/api/uploads/resumable`,
        headers: { authorization },
        metadata: { filename: 'Grüße.mp3' },
        chunkSize: 100_000,
        retryDelays: [],
        onSuccess: () => resolve(upload.url),
        onError: reject,
      });
      upload.start();
    });
    const finish = () => ada.post(`${new URL(url).pathname}/finish`);
    const [{ body }, again] = await Promise.all([finish(), finish()]);
    expect(body).toMatchObject({ filename: 'Grüße.mp3', format: 'mp3', tags: { title: 'Pilot' } });
    expect(again.body).toEqual(body);
    expect(await site.files()).toEqual([`media/audio/${body.id}`]);

    const { id: program_id } = await createProgram(ada);
    const episode = await ada.post('/api/episodes', { program_id, upload_id: body.id, title: 'A' });
    expect((await door.guest.get(episode.body.audio_path)).bytes.equals(mp3)).toBe(true);
  });

  test.each([
    ['is dropped', (request) => request.destroy()],
    ['hangs', () => undefined],
  ])('an upload whose connection %s goes on where it stopped', async (_fault, interrupt) => {
    const { site, ada, start, sendPart, offsetOf, storedAudio } = await openUploads(link);
    const path = await start();
    interrupt(await sendPart(path));

    expect(await offsetOf(path)).toBe('100000');
    expect((await ada.patch(path, mp3.subarray(100_000), pieceAt(100_000))).status).toBe(204);
    expect((await storedAudio(path)).equals(mp3)).toBe(true);
    expect(site.logged.filter(({ level }) => level === 'error')).toEqual([]);
  });

  test('a creator cancels in the middle of a piece, and nothing stays', async () => {
    const { site, ada, start, sendPart, usedBytes } = await openUploads(link);
    const path = await start();
    await sendPart(path);

    expect((await ada.delete(path, TUS)).status).toBe(204);
    expect((await ada.head(path, TUS)).status).toBe(404);
    expect(await site.files()).toEqual([]);
    expect(await usedBytes()).toBe(0);
  });

  test('a file over 2 GB is refused before its first byte', async () => {
    const { site, announce } = await openUploads(link);
    expect((await announce(2 * GB + 1)).body).toMatchObject({
      status: 413,
      detail: 'This file is larger than the limit of 2 GB.',
    });
    expect(await site.files()).toEqual([]);
  });

  test('a piece at the wrong place or past the end is refused, and changes nothing', async () => {
    const { ada, start, offsetOf } = await openUploads(link);
    const path = await start(1000);

    expect((await ada.patch(path, mp3.subarray(0, 10), pieceAt(500))).body.status).toBe(409);
    expect((await ada.patch(path, mp3, pieceAt(0))).body.status).toBe(413);
    expect(await offsetOf(path)).toBe('0');
    expect((await ada.post(`${path}/finish`)).body).toMatchObject({
      status: 409,
      detail: 'Only 0 of 1000 bytes have arrived. Send the rest first.',
    });
  });
});

test("nobody touches another member's upload, or reads an unchecked one", async () => {
  const { site, door, ada, start, offsetOf } = await openUploads();
  const path = await start();
  const root = door.as(await site.admin());
  const answers = [
    await root.head(path, TUS),
    await root.patch(path, 'piece', pieceAt(0)),
    await root.post(`${path}/finish`),
    await root.delete(path, TUS),
    await ada.get(path, TUS),
  ];

  expect(answers.map(({ status }) => status)).toEqual([404, 404, 404, 404, 404]);
  expect(await offsetOf(path)).toBe('0');
});

test('room is set aside at the start, so parallel uploads cannot pass the quota', async () => {
  const { announce, usedBytes } = await openUploads('local', { MEMBER_QUOTA_MB: '1' });
  const answers = await Promise.all([1, 2, 3, 4, 5].map(() => announce(400_000)));

  expect(answers.map(({ status }) => status).sort()).toEqual([201, 201, 413, 413, 413]);
  expect(await usedBytes()).toBe(800_000);
});

test('an upload must state a size that makes sense', async () => {
  const { site, ada, announce, usedBytes } = await openUploads();
  for (const length of ['', '-1', '1.5', 'many']) {
    expect((await announce(length)).body.status, length).toBe(400);
  }
  expect((await announce('1e30')).status).toBeOneOf([400, 413]);
  const deferred = { ...TUS, 'upload-defer-length': '1' };
  expect((await ada.post('/api/uploads/resumable', undefined, deferred)).status).toBe(501);
  expect(await site.files()).toEqual([]);
  expect(await usedBytes()).toBe(0);
});

test.each([
  ['empty', '', 422],
  ['not audio', 'These are my notes for the show.', 415],
])('a file that proves to be %s leaves nothing', async (cause, content, status) => {
  const { site, ada, start, usedBytes } = await openUploads();
  const path = await start(content.length);
  await ada.patch(path, content, pieceAt(0));

  expect((await ada.post(`${path}/finish`)).body).toMatchObject({
    status,
    errors: { file: [expect.stringContaining(cause)] },
  });
  expect(await site.files()).toEqual([]);
  expect(await usedBytes()).toBe(0);
});

test('a client that missed the last answer learns that all has arrived', async () => {
  const { ada, start, offsetOf, storedAudio } = await openUploads();
  const path = await start();
  await ada.patch(path, mp3, pieceAt(0));
  await ada.post(`${path}/finish`);

  expect(await offsetOf(path)).toBe(String(mp3.length));
  expect((await ada.patch(path, 'other', pieceAt(0))).status).toBe(409);
  expect((await storedAudio(path)).equals(mp3)).toBe(true);
});

test('an upload lasts a day from its latest piece', async () => {
  const { site, ada, start, offsetOf } = await openUploads();
  const path = await start();
  passTime(20 * HOUR_MS);
  await ada.patch(path, mp3.subarray(0, 10), pieceAt(0));
  passTime(20 * HOUR_MS);
  expect(await offsetOf(path)).toBe('10');

  passTime(5 * HOUR_MS);
  expect((await ada.head(path, TUS)).status).toBe(404);
  await site.worker.drain();
  expect(await site.files()).toEqual([]);
});
