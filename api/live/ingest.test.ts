import { expect, test } from 'vitest';
import { bodyOf, createProgram } from '../../tests/support/api.ts';
import { basic, call, encoder, eventually, listener, openRadio } from '../../tests/support/live.ts';
import { mp3Stream } from '../../tests/support/streams.ts';

const AUDIO = mp3Stream({ seconds: 2 });

test("libshout's probes, a legacy encoder's early audio, titles and BUTT's listener count", async () => {
  const { site, port, owner, program, key, sources } = await openRadio();
  expect(key).toMatchObject({
    host: 'radio.example.org',
    port,
    mount: `/${program.id}`,
    username: 'source',
  });
  expect(
    JSON.stringify(await site.db.selectFrom('stream_keys').selectAll().execute()),
  ).not.toContain(key.password);

  expect((await call(port, 'OPTIONS * HTTP/1.1\r\nUpgrade: TLS/1.0\r\n\r\n')).status).toBe(
    '400 Bad Request',
  );
  expect((await call(port, `SOURCE ${key.mount} HTTP/1.0\r\n\r\n`)).head).toMatch(
    / 401 .*WWW-Authenticate: Basic/s,
  );
  expect((await call(port, Buffer.from([0x16, 3, 1, 0, 9]))).status).toBe('400 Bad Request');
  expect(bodyOf(await owner.get(`/api/programs/${program.id}/live`)).refusals).toEqual([]);

  const head = `SOURCE ${key.mount}.mp3 HTTP/1.0\r\n${basic(key.password)}\r\nice-name: Café Night\r\n\r\n`;
  expect((await call(port, Buffer.concat([Buffer.from(head), AUDIO]))).head).toBe(
    'HTTP/1.0 200 OK',
  );
  const update = (password) =>
    listener(port, `/admin/metadata?mode=updinfo&mount=${key.mount}&song=Bj%F6rk`, basic(password));
  expect((await update(key.password)).status).toBe('200 OK');

  await listener(port, key.mount);
  await eventually(async () =>
    expect(await sources()).toMatchObject([
      {
        program_id: program.id,
        title: 'Café Night',
        now_playing: 'Björk',
        listeners: 1,
        listen_url: `https://radio.example.org/stream/${program.id}`,
      },
    ]),
  );
  expect((await update('guessed')).status).toBe('401 Authentication Required');

  const status = await listener(port, '/status-json.xsl');
  await status.closed;
  expect(JSON.parse(status.body().toString()).icestats.source).toMatchObject({
    listeners: 1,
    listenurl: expect.stringMatching(`${key.mount}$`),
  });
  expect(bodyOf(await site.guest.get('/api/live/server-status'))).toMatchObject({
    online: true,
    port,
    sources: 1,
    listeners: 1,
  });

  const feed = (await site.guest.get(`/programs/${program.id}/feed.xml`)).text;
  expect(feed).toMatch(
    /<podcast:liveItem status="live" start="20.*<title>Café Night<.*<podcast:contentLink href=/,
  );
});

test("each refusal is the protocol's own, and the team is told why", async () => {
  const { site, owner, program, key, goLive } = await openRadio({ LIVE_SILENCE_SECONDS: '2' });
  const refusals = async () => bodyOf(await owner.get(`/api/programs/${program.id}/live`)).refusals;
  const statusOf = async (...given) => (await encoder(...given)).status;

  const first = await goLive(key, AUDIO);
  const keepSending = setInterval(() => first.socket.write(AUDIO.subarray(0, 4000)), 250);
  expect(await statusOf(key)).toBe('403 Mountpoint in use');
  clearInterval(keepSending);
  expect(await statusOf({ ...key, password: 'guessed' })).toBe('401 Authentication Required');
  expect(await statusOf({ ...key, mount: '/live' })).toBe('401 Authentication Required');
  expect(await statusOf(key, 'Content-Type: video/webm')).toBe('403 Content-type not supported');
  await first.closed;

  const admin = await site.admin();
  bodyOf(await admin.post(`/api/admin/programs/${program.id}/status`, { status: 'suspended' }));
  expect(await statusOf(key)).toBe('403 Forbidden');
  expect((await refusals()).map(({ reason }) => reason).sort()).toEqual([
    'mount-in-use',
    'silent',
    'suspended',
    'unknown-format',
    'wrong-key',
    'wrong-mount',
  ]);
  expect((await refusals()).find(({ reason }) => reason === 'unknown-format').detail).toContain(
    'video/webm',
  );
});

test('a stream that only its bytes give away is dropped, and named', async () => {
  const { owner, program, key, sources } = await openRadio();
  const { socket, closed } = await encoder(key, 'Content-Type: audio/mpeg');
  socket.write(Buffer.concat([Buffer.from('fLaC'), Buffer.alloc(100_000)]));
  await closed;
  await eventually(async () => {
    expect(bodyOf(await owner.get(`/api/programs/${program.id}/live`)).refusals).toMatchObject([
      { detail: expect.stringContaining('FLAC') },
    ]);
  });
  expect(await sources()).toEqual([]);

  const podcast = await createProgram(owner);
  expect((await owner.post(`/api/programs/${podcast.id}/stream-key`)).status).toBe(409);
});

test('the studio can send a piece twice, and only to its own session', async () => {
  const { site, port, owner, program, key, sources } = await openRadio();
  const stranger = await site.member('bob');
  expect((await stranger.post(`/api/programs/${program.id}/studio`, {})).status).toBe(403);
  const { id } = bodyOf(
    await owner.post(`/api/programs/${program.id}/studio`, { title: 'From the Kitchen' }),
  );
  const send = (caller, start, end) =>
    caller.post(`/api/studio/${id}/audio?offset=${start}`, AUDIO.subarray(start, end));

  expect((await send(stranger, 0, 9000)).status).toBe(404);
  for (const [start, end] of [[0, 9000], [0, 9000], [5000, 20_000], [20_000]])
    bodyOf(await send(owner, start, end));
  bodyOf(await owner.post(`/api/programs/${program.id}/now-playing`, { title: 'Kettle' }));
  expect(await sources()).toMatchObject([
    { title: 'From the Kitchen', now_playing: 'Kettle', source: 'studio' },
  ]);
  expect((await owner.post(`/api/programs/${program.id}/studio`, {})).status).toBe(409);

  const heard = await listener(port, key.mount);
  bodyOf(await owner.delete(`/api/studio/${id}`));
  await heard.closed;
  expect(heard.body().length).toBeGreaterThan(AUDIO.length - 500);
  expect(heard.body().equals(AUDIO.subarray(0, heard.body().length))).toBe(true);
  expect(await sources()).toEqual([]);
  expect((await send(owner, 0, 9000)).status).toBe(404);
});
