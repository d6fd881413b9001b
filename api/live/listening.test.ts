import { expect, test } from 'vitest';
import { API_LINKS, openFrontDoor } from '../../tests/support/api-server.ts';
import { bodyOf, passTime } from '../../tests/support/api.ts';
import { eventually, listener, openRadio } from '../../tests/support/live.ts';
import { adtsStream, framesOf, mp3Stream, opusStream } from '../../tests/support/streams.ts';

test.each(API_LINKS)(
  'the site serves the stream from a frame on, with ICY titles (%s API)',
  async (link) => {
    const { site, owner, program, key, goLive } = await openRadio();
    const door = await openFrontDoor(site, { link });
    const path = `/stream/${program.id}`;
    expect((await door.guest.get(path)).status).toBe(404);

    const audio = mp3Stream({ seconds: 8 });
    await goLive(key, audio);
    bodyOf(await owner.post(`/api/programs/${program.id}/now-playing`, { title: "It's on" }));
    expect((await door.guest.head(path)).headers['content-type']).toBe('audio/mpeg');

    const port = Number(new URL(door.url).port);
    const [plain, titled] = [
      await listener(port, path, 'Host: localhost'),
      await listener(port, path, 'Host: localhost', 'Icy-MetaData: 1'),
    ];
    await eventually(() =>
      expect(Math.min(plain.body().length, titled.body().length)).toBeGreaterThan(60_000),
    );
    const start = plain.body().subarray(0, 400);
    expect(framesOf(audio).some(({ bytes }) => bytes.subarray(0, 400).equals(start))).toBe(true);
    expect(plain.head).not.toMatch(/icy-metaint|chunked/i);
    expect(titled.head).toContain('icy-metaint: 16000');
    expect(titled.body().toString('utf8', 16_000, 16_023)).toBe("\x02StreamTitle='It's on';");
  },
);

test('a listener who never reads is hung up on, at the site and at the live port', async () => {
  const { site, port, owner, program, key, goLive } = await openRadio();
  bodyOf(await owner.post(`/api/programs/${program.id}/recording`, { mode: 'off' }));
  const door = await openFrontDoor(site);
  const audio = mp3Stream({ seconds: 5 });
  const { socket: source } = await goLive(key, audio);
  const stalled = [
    await listener(Number(new URL(door.url).port), `/stream/${program.id}`, 'Host: localhost'),
    await listener(port, key.mount),
  ];
  for (const { socket } of stalled) socket.pause();
  await listener(port, key.mount);
  expect(site.live.countConnections()).toEqual({ sources: 1, listeners: 3 });

  // The clock runs ahead, since the system's own buffers take minutes of sound.
  await eventually(() => {
    source.write(audio);
    passTime(5000);
    expect(site.live.countConnections()).toEqual({ sources: 1, listeners: 1 });
  });

  for (const { socket } of stalled) socket.resume();
  await Promise.all(stalled.map(({ closed }) => closed));
});

test('an encoder that returns in time continues the broadcast, which then becomes one draft', async () => {
  const { site, port, owner, program, key, sources, goLive } = await openRadio({
    LIVE_GRACE_SECONDS: '3',
  });
  const first = await goLive(key, mp3Stream({ seconds: 3 }));
  const heard = await listener(port, key.mount);
  const setTitle = async (title) =>
    bodyOf(await owner.post(`/api/programs/${program.id}/now-playing`, { title }));
  await setTitle('=1+1, "live"');
  first.socket.end();
  await eventually(async () => expect(await sources()).toMatchObject([{ state: 'interrupted' }]));

  const second = await goLive(key, mp3Stream({ seconds: 9 }));
  expect(second.broadcast.id).toBe(first.broadcast.id);
  await eventually(() => expect(heard.body().length).toBeGreaterThan(11 * 16_000));
  await setTitle('');
  second.socket.end();
  await heard.closed;

  const [past] = await eventually(async () => {
    await site.worker.drain();
    const { data } = bodyOf(await owner.get(`/api/live/history?program_id=${program.id}`));
    expect(data).toMatchObject([
      { end_reason: 'finished', peak_listeners: 1, episodes: [{ status: 'draft' }] },
    ]);
    return data;
  });
  expect(
    bodyOf(await owner.get(`/api/episodes/${past.episodes[0].id}`)).duration_seconds,
  ).toBeCloseTo(12, 0);
  expect(bodyOf(await site.guest.get('/api/live/history')).data).toMatchObject([
    { id: past.id, episodes: [] },
  ]);
  expect((await site.guest.get(`/programs/${program.id}/feed.xml`)).text).not.toContain('liveItem');

  const csv = `/api/live/${past.id}/tracks.csv`;
  expect((await owner.get(csv)).text).toMatch(
    /^\ufeffstarted_at,ended_at,offset_seconds,title\r\n\S+Z,\S+Z,2,"'=1\+1, ""live"""\r\n$/,
  );
  expect((await site.guest.get(csv)).status).toBe(401);
});

test('a late listener to Opus gets the header pages first, and its tags give the title', async () => {
  const { port, key, sources, goLive } = await openRadio();
  await goLive(key, opusStream({ seconds: 10, title: 'Tagged' }));
  await eventually(async () =>
    expect(await sources()).toMatchObject([{ now_playing: 'Tagged', content_type: 'audio/ogg' }]),
  );
  const heard = await listener(port, key.mount, 'Icy-MetaData: 1');
  await eventually(() =>
    expect(
      framesOf(heard.body())
        .slice(0, 3)
        .map(({ header }) => header),
    ).toEqual(['first', 'rest', undefined]),
  );
  expect(heard.head).not.toContain('icy-metaint');
});

test('the station plays the scheduled show over the fallback, keeping listeners while formats match', async () => {
  const { site, port, owner, program, key, addProgram, goLive } = await openRadio({
    LIVE_GRACE_SECONDS: '0',
  });
  const automation = await addProgram('Automation');
  const slots = [1, 2, 3, 4, 5, 6, 7].map((weekday) => ({ weekday, start: '00:00', end: '00:00' }));
  bodyOf(await owner.post(`/api/programs/${program.id}/schedule`, { time_zone: 'UTC', slots }));
  const carried = async () => bodyOf(await site.guest.get('/api/live')).station.program_id;

  await goLive(automation.key, mp3Stream({ seconds: 2 }));
  expect((await listener(port, '/station')).status).toBe('404 File Not Found');
  const choice = { fallback_program_id: automation.program.id };
  expect((await owner.post('/api/admin/station', choice)).status).toBe(403);
  const admin = await site.admin();
  bodyOf(await admin.post('/api/admin/station', choice));
  expect(await carried()).toBe(automation.program.id);
  const heard = await listener(port, '/station', 'Icy-MetaData: 1');

  const show = await goLive(key, mp3Stream({ seconds: 1 }), 'ice-name: The Scheduled Show');
  // A schedule alone, which any member can make, does not take the station over.
  expect(await carried()).toBe(automation.program.id);
  bodyOf(
    await admin.post('/api/admin/station/programs', { program_id: program.id, on_station: true }),
  );
  expect(await carried()).toBe(program.id);
  await eventually(() => {
    show.socket.write(mp3Stream({ seconds: 0.2 }));
    expect(heard.body().includes("StreamTitle='The Scheduled Show'")).toBe(true);
  });

  show.socket.end();
  await eventually(async () => expect(await carried()).toBe(automation.program.id));
  expect(heard.socket.closed).toBe(false);
  await goLive(key, adtsStream({ seconds: 1 }));
  await heard.closed;
  await eventually(async () =>
    expect((await listener(port, '/station')).head).toContain('audio/aac'),
  );
});

test('one setting sends listeners to a relay, which is told the mounts', async () => {
  const { site, port, key, goLive } = await openRadio({
    LIVE_RELAY_URL: 'https://relay.example.org',
  });
  const { broadcast } = await goLive(key, mp3Stream({ seconds: 1 }));
  expect(broadcast.listen_url).toBe(`https://relay.example.org${key.mount}`);
  expect((await site.guest.get(broadcast.listen_path)).headers.location).toBe(broadcast.listen_url);

  const list = await listener(port, '/admin/streamlist.txt');
  await list.closed;
  expect(list.body().toString()).toBe(`${key.mount}\r\n`);
});
