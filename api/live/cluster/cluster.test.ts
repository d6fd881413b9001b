import type { RequestListener } from 'node:http';
import { expect, test } from 'vitest';
import { localApi } from '../../../cli/front-door/api-link.ts';
import { frontDoor } from '../../../cli/front-door/index.ts';
import { createCaller } from '../../../tests/support/api-caller.ts';
import { serveOnLoopback } from '../../../tests/support/api-server.ts';
import { bodyOf, createProgram, openSite, passTime } from '../../../tests/support/api.ts';
import { encoder, eventually, listener } from '../../../tests/support/live.ts';
import { framesOf, mp3Stream, opusStream } from '../../../tests/support/streams.ts';

const AUDIO = mp3Stream({ seconds: 3 });

/** A backend behind a port of its own. Given another's settings, it is of the same site. */
async function openProcess(settings = {}, { isLive = true } = {}) {
  let answer: RequestListener;
  const url = await serveOnLoopback((...call) => answer(...call));
  const site = await openSite({ LIVE_PORT: '0', ...settings, INTERNAL_URL: url });
  answer = frontDoor({ ...site.platform, api: localApi(site) });
  const livePort = isLive ? await site.live.listen() : 0;
  if (isLive) await site.live.start();
  return {
    ...site,
    livePort,
    port: Number(new URL(url).port),
    as: ({ token }) => createCaller((path, init) => fetch(url + path, init), { token }),
    sources: async () => bodyOf(await site.guest.get('/api/live')).sources,
    answerWith: (other: RequestListener) => (answer = other),
  };
}

async function goOnAir(site, audio: Buffer, port = site.livePort) {
  const ada = await site.member('ada');
  const { id } = await createProgram(ada, { kind: 'radio' });
  const key = bodyOf(await ada.post(`/api/programs/${id}/stream-key`));
  const source = await encoder({ ...key, port });
  source.socket.write(audio);
  await eventually(async () => expect(await site.sources()).toHaveLength(1));
  return { ada, id, key, source };
}

test('the studio, titles, listening and its count all work through a process without the role', async () => {
  const live = await openProcess();
  const other = await openProcess(live.settings, { isLive: false });
  const ada = other.as(await live.member('ada'));
  const { id } = await createProgram(ada, { kind: 'radio' });
  expect((await other.guest.get(`/stream/${id}`)).status).toBe(404);
  expect(bodyOf(await ada.get(`/api/programs/${id}/live`))).toMatchObject({
    accepts_encoders: true,
    encoder: { port: live.livePort },
  });

  const session = bodyOf(await ada.post(`/api/programs/${id}/studio`, {}));
  expect((await ada.post(`/api/programs/${id}/studio`, {})).status).toBe(409);
  bodyOf(await ada.post(`/api/studio/${session.id}/audio?offset=0`, AUDIO));
  bodyOf(await ada.post(`/api/programs/${id}/now-playing`, { title: 'Überall' }));
  const tuneIn = (site, ...headers) => listener(site.port, `/stream/${id}`, 'Host: x', ...headers);
  const [titled, plain] = await Promise.all([tuneIn(other, 'Icy-MetaData: 1'), tuneIn(other)]);
  await tuneIn(live);
  await eventually(async () => expect(await other.sources()).toMatchObject([{ listeners: 3 }]));
  // The holder has its own listener, and one connection for both of the other's.
  expect([live, other].map((site) => site.live.countConnections().listeners)).toEqual([2, 2]);
  expect(plain.body().subarray(0, 40_000).equals(AUDIO.subarray(0, 40_000))).toBe(true);
  expect(titled.body().toString('utf8', 16_000, 16_024)).toBe("\x02StreamTitle='Überall';");

  bodyOf(await ada.delete(`/api/studio/${session.id}`));
  await Promise.all([titled.closed, plain.closed]);
  await live.close();
  expect(bodyOf(await other.guest.get('/api/live/server-status')).online).toBe(false);
  expect((await ada.post(`/api/programs/${id}/studio`, {})).body).toMatchObject({
    status: 503,
    detail: 'Live radio is not running on this site at the moment.',
  });
});

test('a second live process ends nothing, passes encoders on, and takes over after a stop', async () => {
  const first = await openProcess();
  const second = await openProcess(first.settings);
  const { id, key, source } = await goOnAir(first, opusStream({ seconds: 3 }), second.livePort);
  // As after a long time without the database.
  await first.db.updateTable('live_lease').set({ held_until: 0 }).execute();
  const third = await openProcess(first.settings);
  expect([first, second, third].map(({ live }) => live.isStandingBy())).toEqual([
    false,
    true,
    true,
  ]);
  expect(await third.sources()).toMatchObject([{ state: 'live' }]);
  await third.close();

  const heard = await listener(second.port, `/stream/${id}`, 'Host: x');
  await eventually(() =>
    expect(framesOf(heard.body())[0]).toMatchObject({ header: 'first', format: { codec: 'opus' } }),
  );
  await first.close();
  await Promise.all([source.closed, heard.closed]);
  await eventually(() => expect(second.live.isStandingBy()).toBe(false));
  expect((await encoder({ ...key, port: second.livePort })).status).toBe('200 OK');
});

test('a holder that does not answer is replaced only once its lease has run out', async () => {
  const first = await openProcess();
  const { source } = await goOnAir(first, AUDIO);
  first.answerWith((request) => request.socket.destroy());
  const early = await openProcess(first.settings);
  expect(early.live.isStandingBy()).toBe(true);
  expect((await early.guest.get('/stream')).status).toBe(503);
  await early.close();

  passTime(16_000);
  const late = await openProcess(first.settings);
  expect(late.live.isStandingBy()).toBe(false);
  expect(bodyOf(await late.guest.get('/api/live/history')).data).toMatchObject([
    { end_reason: 'crash' },
  ]);
  await source.closed;
});

test("the processes' own calls are closed to everyone else", async () => {
  const site = await openProcess();
  const admin = await site.admin();
  expect((await admin.post('/api/internal/live/calls/review')).status).toBe(401);
  expect((await site.guest.get('/api/internal/live/streams/station/a')).status).toBe(401);
});
