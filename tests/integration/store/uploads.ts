import { randomUUID } from 'node:crypto';
import { request } from 'node:http';
import { basename } from 'node:path';
import { Readable } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { sweepMedia } from '../../../api/media/index.ts';
import { parseConfig } from '../../../api/platform/config.ts';
import { measure, openStorage } from '../../../api/platform/storage/index.ts';
import { MB } from '../../../api/platform/units.ts';
import { bodyOf, createCaller } from '../../support/api-caller.ts';
import { createProgram, openSite } from '../../support/api.ts';
import { mp3File } from '../../support/audio.ts';
import { openFlakyLink } from '../../support/flaky-link.ts';
import { startCluster } from '../../support/postgres-cluster.ts';
import { ADMIN, startServer, until } from '../../support/server.ts';

const mp3 = await mp3File({ seconds: 800 });
const TUS = { 'tus-resumable': '1.0.0' };
const pieceAt = (offset) => ({
  ...TUS,
  'upload-offset': String(offset),
  'content-type': 'application/offset+octet-stream',
});

const begin = async (member, length = mp3.length) =>
  (await member.post('/api/uploads/resumable', undefined, { ...TUS, 'upload-length': `${length}` }))
    .headers.location;
const send = (member, path, from, to = mp3.length) =>
  member.patch(path, mp3.subarray(from, to), pieceAt(from));
const offsetOf = async (member, path) =>
  Number((await member.head(path, TUS)).headers['upload-offset']);
const keysIn = (storage, under) => Array.fromAsync(storage.list(under), ({ key }) => key);

export function testUploads(getStore) {
  test('an upload passes between processes that share no disk, though one is killed', async () => {
    const postgres = await startCluster();
    onTestFinished(postgres.stop);
    const settings = {
      ...ADMIN,
      ...getStore().settingsUnder(randomUUID()),
      DATABASE_URL: postgres.url,
      SECRET_KEY: randomUUID(),
    };
    const storage = await openStorage(parseConfig(settings));
    async function startApi() {
      const server = await startServer(settings, ['--role', 'api']);
      onTestFinished(() => server.stop('SIGKILL'));
      return server;
    }
    const [first, second] = [await startApi(), await startApi()];
    const atFirst = await first.addMember();
    const { token } = atFirst;
    const atSecond = createCaller((path, init) => fetch(second.origin + path, init), { token });

    const path = await begin(atFirst);
    expect((await send(atSecond, path, 0, 2 * MB)).status).toBe(204);
    expect(await offsetOf(atFirst, path)).toBe(2_097_152);

    // This piece promises all the rest, and falls silent one byte after 4 MB. Those are stored only
    // once that byte has been read, so nothing is still on its way when the lock is asked for.
    const headers = { authorization: `Bearer ${token}`, 'content-length': mp3.length - 2 * MB };
    const hanging = request(second.origin + path, {
      method: 'PATCH',
      headers: { ...headers, ...pieceAt(2 * MB) },
    });
    hanging.on('error', () => undefined).write(mp3.subarray(2 * MB, 6 * MB + 1));
    await until('part of it', async () => (await measure(storage, 'pieces')) >= 6 * MB);
    expect(await offsetOf(atFirst, path)).toBe(6_291_457);
    hanging.destroy();

    expect((await send(atFirst, path, 6 * MB + 1, 10 * MB)).status).toBe(204);
    await first.stop('SIGKILL');
    expect(await offsetOf(atSecond, path)).toBe(10_485_760);
    expect((await atSecond.post(`${path}/finish`)).status).toBe(409);
    expect((await send(atSecond, path, 10 * MB)).status).toBe(204);

    const { id: upload_id } = bodyOf(await atSecond.post(`${path}/finish`));
    const { id: program_id } = await createProgram(atSecond);
    const episode = await atSecond.post('/api/episodes', { program_id, upload_id, title: 'A' });
    expect((await atSecond.get(episode.body.audio_path)).bytes.equals(mp3)).toBe(true);
    expect(await keysIn(storage, 'pieces')).toEqual([]);
  }, 120_000);

  async function openUpload(settings = getStore().settingsUnder(randomUUID())) {
    const site = await openSite(settings);
    const ada = await site.member();
    const path = await begin(ada);
    const { storage } = site.platform;
    async function finish() {
      const { id } = bodyOf(await ada.post(`${path}/finish`));
      return Buffer.concat(await (await storage.read(`audio/${id}`)).toArray());
    }
    return { site, ada, path, storage, finish, folder: `pieces/${basename(path)}` };
  }

  test('tiny pieces are joined, and a late overlap harms nothing', async () => {
    const { ada, path, storage, finish, folder } = await openUpload();
    for (const from of [0, 10, 20]) await send(ada, path, from, from + 10);
    expect(await keysIn(storage, folder)).toEqual([`${folder}/0-30`]);

    await storage.put(`${folder}/20-50`, Readable.from(mp3.subarray(20, 50)));
    expect(await offsetOf(ada, path)).toBe(50);
    await send(ada, path, 50);
    expect((await finish()).equals(mp3)).toBe(true);
  });

  test('an upload waits out a store that goes away in the middle of a piece', async () => {
    const link = await openFlakyLink(Number(new URL(getStore().origin).port));
    onTestFinished(link.close);
    const S3_URL = `${link.origin}/skywave/${randomUUID()}`;
    const { site, ada, path, storage, finish } = await openUpload({
      ...getStore().settings,
      S3_URL,
    });
    async function* cutting() {
      yield mp3.subarray(0, 5 * MB);
      await until('part of it', () => measure(storage, 'pieces'));
      link.cut();
      for (let at = 5; at < 12; at += 1) yield mp3.subarray(at * MB, (at + 1) * MB);
    }

    const headers = { ...pieceAt(0), authorization: `Bearer ${ada.token}` };
    const init = { method: 'PATCH', headers, body: ReadableStream.from(cutting()), duplex: 'half' };
    const refusal = await site.app.request(path, init, { clientAddress: '127.0.0.1' });
    expect(await refusal.json()).toMatchObject({
      status: 503,
      detail: 'The media store is not available. Try again in a moment.',
    });
    link.mend();
    expect(await offsetOf(ada, path)).toBe(4_194_304);
    await send(ada, path, 4 * MB);
    expect((await finish()).equals(mp3)).toBe(true);
  });

  test('pieces go with a cancelled upload, and the sweep takes only those that have none', async () => {
    const { site, ada, path, storage, folder } = await openUpload();
    await send(ada, path, 0, 100);
    await storage.put('pieces/1kamqhb0i4agbkol1s9f/0-4', Readable.from('left'));

    await sweepMedia.run(site.platform);
    expect(await keysIn(storage, '')).toEqual([`${folder}/0-100`]);
    await ada.delete(path, TUS);
    expect(await keysIn(storage, '')).toEqual([]);
  });
}
