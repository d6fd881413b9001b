// The tests share one site, and the last ones leave it with a single instance.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { DAY_MS } from '../../api/platform/units.ts';
import { bodyOf, createEpisode, createProgram, upload } from '../support/api.ts';
import { mp3File, wavFile } from '../support/audio.ts';
import { startTwoInstances } from '../support/cluster.ts';
import { doorTo } from '../support/doors.ts';
import { broadcast } from '../support/encoder.ts';
import { follow, inboxOf } from '../support/notifications.ts';
import { ADMIN, PASSWORD, startServer, until } from '../support/server.ts';

vi.setConfig({ testTimeout: 180_000, hookTimeout: 180_000 });
const eventually = (check) => vi.waitFor(check, { timeout: 90_000, interval: 100 });

const running = new AsyncDisposableStack();
let site: Awaited<ReturnType<typeof startTwoInstances>>;
let front: ReturnType<typeof doorTo>;
let admin;

beforeAll(async () => {
  site = await startTwoInstances(running);
  front = doorTo(site.nginx);
  admin = await front.logIn(ADMIN.ADMIN_EMAIL);
});
afterAll(() => running.disposeAsync());

const both = () => [site.carrier, site.standby];
const onAir = async () => bodyOf(await front.guest.get('/api/live')).sources;
const jobsDone = () =>
  eventually(async () =>
    expect(await site.rows('select * from jobs where id != kind')).toEqual([]),
  );

async function register(handle: string) {
  const email = `${handle}@example.org`;
  const account = { user_id: handle, name: handle, email, password: PASSWORD };
  bodyOf(await (await front.browser()).post('/api/register', account));
  return email;
}

async function goOnAir(title: string, port: number) {
  const { id } = await createProgram(admin, { title, kind: 'radio' });
  const key = bodyOf(await admin.post(`/api/programs/${id}/stream-key`));
  const encoder = broadcast({ ...key, port });
  onTestFinished(() => void encoder.destroy());
  const isOurs = ({ program_id }) => program_id === id;
  const show = await until('the show', async () => (await onAir()).find(isOurs));
  return { id, key, show, hungUp: new Promise((resolve) => encoder.on('close', resolve)) };
}

const pastShowsOf = async (id: string) =>
  bodyOf(await admin.get(`/api/live/history?program_id=${id}`)).data;

test('processes that start together migrate once, make one admin and choose one live carrier', async () => {
  const outputs = both().flatMap(({ api, worker }) => [api.output(), worker.output()]);
  expect(outputs.join().match(/Made the database/g)).toHaveLength(1);
  expect(outputs.join().match(/stands by/g)).toHaveLength(1);
  expect(await site.rows('select handle from users')).toEqual([{ handle: 'admin' }]);
});

test('a process with another key does not start', async () => {
  const other = { ...site.settings, SECRET_KEY: 'a key that is not the key of this site' };
  await expect(startServer(other, ['--role', 'worker'])).rejects.toThrow(
    "SECRET_KEY is not the key of this site's database",
  );
});

test('a login and a logout on one instance hold on the other', async () => {
  const browser = await doorTo(site.carrier.web).browser();
  const login = await browser.submit('/login', {
    email: await register('ada'),
    password: PASSWORD,
  });
  expect(login.status).toBe(303);
  const ada = { token: browser.cookies.get('auth-token') };
  const statuses = () =>
    Promise.all(both().map(async ({ api }) => (await doorTo(api).as(ada).get('/api/user')).status));
  expect(await statuses()).toEqual([200, 200]);

  const elsewhere = await doorTo(site.standby.web).browser();
  elsewhere.cookies.set('auth-token', ada.token);
  expect((await elsewhere.get('/notifications')).status).toBe(200);
  await elsewhere.submit('/logout');
  expect(await statuses()).toEqual([401, 401]);
  expect((await browser.get('/notifications')).status).toBe(302);
});

test("instances share one rate limit, by the visitor's address as only the proxy may report it", async () => {
  const wrong = { email: 'nobody@example.org', password: 'not the password' };
  async function viaApi(server, address: string, headers = {}) {
    const browser = await doorTo(server, address).browser();
    return (await browser.post('/api/login', wrong, headers)).status;
  }
  async function viaPage(server, address: string, headers = {}) {
    const browser = await doorTo(server, address).browser();
    return (await browser.submit('/login', wrong, headers)).status;
  }

  // An address gets a new hash at midnight, and with it a new count.
  await until('a day with time left', () => Date.now() % DAY_MS < DAY_MS - 50_000);
  for (let round = 0; round < 5; round += 1) {
    const [one, other] = [site.carrier.api, site.standby.api];
    expect([await viaApi(one, '127.0.0.7'), await viaApi(other, '127.0.0.7')]).toEqual([401, 401]);
  }
  const claim = { 'x-forwarded-for': '127.0.0.8' };
  expect([
    await viaPage(site.nginx, '127.0.0.7'),
    await viaPage(site.nginx, '127.0.0.7', claim),
    await viaApi(site.nginx, '127.0.0.7', claim),
    await viaPage(site.standby.web, '127.0.0.7', claim),
    await viaApi(site.standby.api, '127.0.0.7', claim),
  ]).toEqual([429, 429, 429, 429, 429]);
  expect(await viaPage(site.nginx, '127.0.0.8')).toBe(422);
  expect((await doorTo({ origin: site.apiUrl }).guest.get('/api/site')).status).toBe(403);
});

test('a change on one instance is in every page and feed on the next request', async () => {
  const { id, program_id } = await createEpisode(admin, { title: 'Take 0' });
  await jobsDone();
  const read = () =>
    Promise.all(
      both().flatMap(({ web, api }) => [
        doorTo(web).guest.get(`/programs/${program_id}`),
        doorTo(api).guest.get(`/programs/${program_id}/feed.xml`),
      ]),
    );
  await read();
  for (const [index, { api }] of both().entries()) {
    const title = `Take ${index + 1}`;
    bodyOf(await doorTo(api).as(admin).post('/api/episodes/update', { id, title }));
    const shown = (await read()).map(({ text }) => /Take \d/.exec(text)?.[0]);
    expect(shown).toEqual([title, title, title, title]);
  }
});

test('a script that only one instance has is found, whichever is asked first', async () => {
  const { carrier, standby } = site;
  const statusOf = async (door, { web }) =>
    (await door.guest.get(`/_astro/only-on-${web.port}.js`)).status;
  expect(await statusOf(doorTo(carrier.web), standby)).toBe(404);
  for (const instance of [carrier, carrier, standby, standby])
    expect(await statusOf(front, instance)).toBe(200);
});

test('with two workers, a follower hears of each episode once', async () => {
  const bob = await front.logIn(await register('bob'));
  const program = await createProgram(admin);
  await follow(bob, 'program', program);
  const titles = ['One', 'Two', 'Three'];
  for (const title of titles) await createEpisode(admin, { title, program_id: program.id });
  await jobsDone();
  // Two workers may finish two jobs in either order, and the inbox goes by delivery.
  const heard = (await inboxOf(bob)).map(({ episode }) => episode.title);
  expect(heard.sort()).toEqual(['One', 'Three', 'Two']);
  expect(
    both()
      .flatMap(({ mail }) => mail.delivered)
      .sort(),
  ).toEqual(['ada@example.org', 'bob@example.org']);
});

test('a resumable upload takes its pieces on alternating instances', async () => {
  const audio = await mp3File({ seconds: 20 });
  const tus = { 'tus-resumable': '1.0.0' };
  const apis = both().map(({ api }) => doorTo(api).as(admin));
  const announcement = { ...tus, 'upload-length': String(audio.length) };
  const { location } = (await admin.post('/api/uploads/resumable', undefined, announcement))
    .headers;

  for (let piece = 0; piece * 100_000 < audio.length; piece += 1) {
    const [api, offset] = [apis[piece % 2], piece * 100_000];
    expect((await api.head(location, tus)).headers['upload-offset']).toBe(String(offset));
    const headers = {
      ...tus,
      'upload-offset': String(offset),
      'content-type': 'application/offset+octet-stream',
    };
    bodyOf(await api.patch(location, audio.subarray(offset, offset + 100_000), headers));
  }
  const { id: upload_id } = bodyOf(await admin.post(`${location}/finish`));
  const { id: program_id } = await createProgram(admin);
  const episode = bodyOf(await admin.post('/api/episodes', { title: 'A', program_id, upload_id }));
  expect((await front.guest.get(episode.audio_path)).bytes.equals(audio)).toBe(true);
});

test('a broadcast is heard, counted and stopped on either instance, and a worker makes its episode', async () => {
  const { id, show, hungUp } = await goOnAir('Night Shift', site.standby.api.livePort);
  const doors = [site.carrier.api, site.standby.api, site.standby.api, site.standby.web];
  const listeners = await Promise.all(
    [front, ...doors.map((server) => doorTo(server))].map((door) => door.tuneIn(`/stream/${id}`)),
  );
  expect(listeners[0].headers['content-type']).toBe('audio/mpeg');
  expect(listeners[0].headers['transfer-encoding']).toBeUndefined();
  await eventually(async () => {
    for (const { api } of both()) {
      const status = bodyOf(await doorTo(api).guest.get('/api/live/server-status'));
      expect(status).toMatchObject({ online: true, sources: 1, listeners: 5 });
    }
    // More than the 64 kB that a listener starts with.
    expect(Math.min(...listeners.map(({ heardBytes }) => heardBytes()))).toBeGreaterThan(80_000);
  });

  bodyOf(await doorTo(site.standby.api).as(admin).post(`/api/live/${show.id}/stop`));
  await Promise.all([hungUp, ...listeners.map(({ closed }) => closed)]);
  expect(await onAir()).toEqual([]);

  const episode = await until('the episode', async () => (await pastShowsOf(id))[0].episodes[0]);
  const { audio_path } = bodyOf(await admin.get(`/api/episodes/${episode.id}`));
  expect((await admin.get(audio_path)).bytes.length).toBeGreaterThan(80_000);
  await jobsDone();
  expect(await site.rows('select id from recordings')).toEqual([]);
  await eventually(() =>
    expect(readdirSync(join(site.carrier.api.dataDir, 'recordings'))).toEqual([]),
  );
});

test('when one instance is killed, reads go on, no acknowledged write is lost, and the other does its work', async () => {
  const { carrier, standby } = site;
  const { id: episode_id, program_id, audio_path } = await createEpisode(admin);
  const radio = await goOnAir('Last Show', carrier.api.livePort);
  const listener = await doorTo(standby.api).tuneIn(`/stream/${radio.id}`);

  // Whichever worker is quicker takes a mail, so this goes on until the doomed one holds one.
  const addresses = [];
  carrier.mail.isStuck = true;
  while (carrier.mail.stuckCount === 0) {
    const address = await register(`member${addresses.length}`);
    addresses.push(address);
    await until(
      'a mail',
      () => carrier.mail.stuckCount || standby.mail.delivered.includes(address),
    );
  }

  let isBusy = true;
  const statuses = [];
  const acknowledged = [];
  async function keepReading(path: string) {
    // An answer that is half sent when its sender dies is past any proxy's help.
    const read = () => front.guest.get(path);
    for (; isBusy; await sleep(20)) statuses.push((await read().catch(read)).status);
  }
  async function keepWriting() {
    for (let count = 0; isBusy; count += 1) {
      const answer = await admin
        .post('/api/comments', { episode_id, body: `Comment ${count}` })
        .catch(() => undefined);
      if (answer?.status === 201) acknowledged.push(answer.body.id);
      await sleep(20);
    }
  }
  const program = `/programs/${program_id}`;
  const paths = [program, `${program}/feed.xml`, `/api/episodes/${episode_id}`, audio_path];
  const traffic = Promise.all([...paths.map(keepReading), keepWriting()]);
  async function moreTraffic() {
    const [reads, writes] = [statuses.length + 100, acknowledged.length + 20];
    await until('traffic', () => statuses.length > reads && acknowledged.length > writes);
  }

  await moreTraffic();
  const { id: upload_id } = await upload(doorTo(carrier.api).as(admin), wavFile({ seconds: 5 }));
  const fields = { title: 'Last words', program_id, upload_id };
  bodyOf(await doorTo(carrier.api).as(admin).post('/api/episodes', fields));
  await Promise.all([carrier.web, carrier.api, carrier.worker].map(({ stop }) => stop('SIGKILL')));
  await moreTraffic();
  isBusy = false;
  await traffic;

  expect(new Set(statuses)).toEqual(new Set([200]));
  const comments = await site.rows('select id, body from comments');
  expect(comments.map(({ id }) => id)).toEqual(expect.arrayContaining(acknowledged));
  expect(new Set(comments.map(({ body }) => body)).size).toBe(comments.length);

  await listener.closed;
  await until('the takeover', () => standby.api.output().includes('has taken over live radio'));
  expect(await onAir()).toEqual([]);
  expect(await pastShowsOf(radio.id)).toMatchObject([{ end_reason: 'crash', episodes: [] }]);
  const returned = broadcast({ ...radio.key, port: standby.api.livePort });
  onTestFinished(() => void returned.destroy());
  const [show] = await until('the show', async () => (await onAir())[0] && onAir());

  // The machine comes back with the sound that it had recorded, and leaves the new show alone.
  expect((await carrier.startApi()).output()).toContain('stands by');
  await eventually(async () =>
    expect(await pastShowsOf(radio.id)).toMatchObject([{ episodes: [{ status: 'draft' }] }]),
  );
  expect(await onAir()).toMatchObject([{ id: show.id, state: 'live' }]);

  await jobsDone();
  const mailed = standby.mail.delivered.filter((address) => address.startsWith('member'));
  expect(mailed.sort()).toEqual(addresses.sort());
  const feed = (await front.guest.get(`${program}/feed.xml`)).text;
  expect(feed.match(/<title>Last words<\/title>/g)).toHaveLength(1);
});

test('a worker tells monitors that it is well, and stops cleanly', async () => {
  const { worker, monitorOrigin } = site.standby;
  expect((await fetch(`${monitorOrigin}/api/health`)).status).toBe(200);
  expect(await worker.stop()).toBe(0);
});
