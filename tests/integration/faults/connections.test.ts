import { readFileSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { describe, test } from 'vitest';
import { bodyOf } from '../../support/api-caller.ts';
import { createEpisode } from '../../support/api-content.ts';
import { mp3File } from '../../support/audio.ts';
import { broadcast } from '../../support/encoder.ts';
import { openFilesOf } from '../../support/processes.ts';
import { until } from '../../support/server.ts';
import { multipartHead, openStation, pieceAt, TOGETHER, TUS, type Station } from './station.ts';

const IMPATIENT = { IDLE_TIMEOUT_SECONDS: '5' };

/** The server's own descriptors for these connections. */
async function socketsFor({ server }: Station, sockets: Socket[]) {
  await until('connections', () => sockets.every(({ localPort }) => localPort));
  const ports = sockets.map(({ localPort }) => localPort);
  return until('the server to accept them', () => {
    const open = openFilesOf(server.pid);
    const held = readFileSync('/proc/net/tcp', 'utf8')
      .split('\n')
      .map((line) => line.trim().split(/\s+/))
      .filter(([, , peer = '']) => ports.includes(parseInt(peer.split(':')[1], 16)))
      .map((columns) => `socket:[${columns[9]}]`)
      .filter((name) => open.includes(name));
    return held.length === sockets.length && held;
  });
}

const untilFreed = ({ server }: Station, names: string[]) =>
  until(
    'descriptors to be freed',
    () => !openFilesOf(server.pid).some((name) => names.includes(name)),
  );

const openIn = ({ server, dataDir }: Station, folder: string) =>
  openFilesOf(server.pid).filter((name) => name.startsWith(`${dataDir}/${folder}/`));

const ENDINGS = [
  ['stall', () => undefined],
  ['are dropped', (socket: Socket) => socket.resetAndDestroy()],
];

describe('connections', TOGETHER, () => {
  test('heads that stall or trickle, and encoders and listeners that vanish', async (context) => {
    const { expect, onTestFinished } = context;
    const station = await openStation(context, { ...IMPATIENT, LIVE_SILENCE_SECONDS: '5' });
    const { server, creator, begin } = station;
    const [onAir, silent] = [await station.addRadio(), await station.addRadio()];
    broadcast(onAir.key);
    await until('the show', async () => bodyOf(await creator.get('/api/live')).sources[0]);
    const listenerCount = async () => bodyOf(await creator.get('/api/live')).sources[0].listeners;
    const listeners = [
      begin(`GET /stream/${onAir.program.id}`),
      begin(`GET ${onAir.key.mount}`, {}, server.livePort),
    ];
    const listening = await socketsFor(station, listeners);
    await until('the listeners', async () => (await listenerCount()) === 2);

    const heads = [server.port, server.livePort].flatMap((port) =>
      ['', 'GET / HTTP/1.1\r\nHost: here\r\n', 'GET / HTTP/1.1\r\nX-Slow: '].map((text) => {
        const socket = connect(port, '127.0.0.1').on('error', () => undefined);
        socket.write(text);
        const trickle = setInterval(() => text.endsWith(' ') && socket.write('a'), 500);
        onTestFinished(() => (clearInterval(trickle), void socket.destroy()));
        return socket;
      }),
    );
    const login = { authorization: `Basic ${btoa(`source:${silent.key.password}`)}` };
    const stalled = await socketsFor(station, [
      ...heads,
      begin('POST /api/posts', { 'content-type': 'application/json', 'content-length': 100 }),
      begin(`PUT ${silent.key.mount}`, login, server.livePort),
      begin('GET /status-json.xsl', {}, server.livePort),
    ]);
    await untilFreed(station, stalled);

    // They send nothing either, but they take audio.
    expect(await listenerCount()).toBe(2);
    for (const socket of listeners) socket.resetAndDestroy();
    await untilFreed(station, listening);
    await until('no listeners', async () => (await listenerCount()) === 0);
    expect(station.complaints()).toEqual([]);
  });

  test.for(ENDINGS)(
    'uploads that %s free their files, lock and quota',
    async ([, end], context) => {
      const { expect } = context;
      const station = await openStation(context, IMPATIENT);
      const { creator, begin, filesIn, sql } = station;
      const path = await station.announceUpload(1_000_000);
      const { headers, opening } = multipartHead(1_000_000);
      const sockets = [
        begin(`PATCH ${path}`, { ...pieceAt(0), 'content-length': 1_000_000 }),
        begin('POST /api/uploads', headers),
      ];
      sockets[0].write(Buffer.alloc(300_000));
      sockets[1].write(opening + 'x'.repeat(400_000));
      const held = await socketsFor(station, sockets);
      await until(
        'both to arrive in part',
        () => filesIn('scratch').filter(({ size }) => size >= 300_000)[1],
      );
      expect(openIn(station, 'scratch')).toHaveLength(2);
      expect(sql('select count(lock_holder) from uploads')).toEqual([1]);

      sockets.forEach(end);
      await untilFreed(station, [...held, ...openIn(station, 'scratch')]);
      await until('the lock', () => sql('select count(lock_holder) from uploads')[0] === 0);
      await until('the multipart file to go', () => filesIn('scratch').length === 1);
      expect((await creator.head(path, TUS)).headers['upload-offset']).toBe('300000');

      // The resumable one keeps its piece and its room for a day.
      const usedBytes = async () => bodyOf(await creator.get('/api/user/storage')).used_bytes;
      expect(await usedBytes()).toBe(1_000_000);
      sql('update uploads set expires_at = expires_at - 86400000');
      sql("update jobs set run_at = 0 where id like '%.sweep'");
      await until('the piece to go', () => filesIn('scratch').length === 0);
      expect(await usedBytes()).toBe(0);
      expect(openIn(station, 'scratch')).toEqual([]);
      expect(station.complaints()).toEqual([]);
    },
  );

  test.for(ENDINGS)(
    'downloads and archives that %s close their files',
    async ([, end], context) => {
      const { expect } = context;
      const station = await openStation(context, IMPATIENT);
      const { creator, begin } = station;
      // Far more than a connection's buffers hold.
      const audio = await mp3File({ seconds: 1500 });
      const { audio_path, program_id } = await createEpisode(creator, { audio });
      const paths = [audio_path, `/api/programs/${program_id}/archive.zip`];
      const sockets = paths.map((path) => begin(`GET ${path}`));
      const held = await socketsFor(station, sockets);
      await until('both to read', () => openIn(station, 'media/audio').length === 2);

      sockets.forEach(end);
      // These hang up before there is an answer.
      for (const path of paths) begin(`GET ${path}`).destroySoon();
      await untilFreed(station, held);
      await until('the files to close', () => openIn(station, 'media').length === 0);
      expect(station.server.output()).not.toContain('garbage collection');
      expect(station.complaints()).toEqual([]);
    },
  );
});
