import { expect, onTestFinished, test } from 'vitest';
import {
  bodyOf,
  createEpisode,
  createProgram,
  freshSettings,
  openSite,
  passTime,
  setClock,
} from '../../tests/support/api.ts';
import { eventually, openRadio } from '../../tests/support/live.ts';
import { block, follow } from '../../tests/support/notifications.ts';
import { openPushService, subscriptionAt } from '../../tests/support/push-service.ts';
import { mp3Stream } from '../../tests/support/streams.ts';
import { DAY_MS, MINUTE_MS } from '../platform/units.ts';
import { startSession } from '../accounts/sessions.ts';
import { requireUser } from '../accounts/index.ts';
import { hashToken } from '../platform/secrets.ts';
import { sendPushes } from './sending.ts';
import { subscribe } from './subscriptions.ts';

const stateOf = async (member) => bodyOf(await member.get('/api/push'));
const bodiesOf = ({ received }) => received.map(({ message }) => message.body);

async function openService(member) {
  const service = await openPushService((await stateOf(member)).public_key);
  onTestFinished(service.close);
  return service;
}

async function openShow() {
  const site = await openSite();
  const ada = await site.member('ada');
  const program = await createProgram(ada);
  const service = await openService(ada);
  return {
    site,
    ada,
    program,
    service,
    async listener(handle, device = service.addDevice()) {
      const member = await site.member(handle);
      await follow(member, 'program', program);
      bodyOf(await member.post('/api/push', device.subscription));
      return Object.assign(device, { member });
    },
    async publish(fields = {}) {
      const episode = await createEpisode(ada, { program_id: program.id, ...fields });
      await site.worker.drain();
      return episode;
    },
    async after(ms) {
      passTime(ms);
      await site.worker.drain();
    },
    queued: () => site.db.selectFrom('push_deliveries').select('id').execute(),
  };
}

test('a new episode reaches a follower signed, encrypted and once', async () => {
  setClock('2030-01-01T00:00:00Z');
  const { listener, publish, after, queued } = await openShow();
  const bob = await listener('bob');
  const { id } = await publish({ title: '夜'.repeat(255) });
  await after(10 * MINUTE_MS);

  expect(bob.received).toEqual([
    {
      message: {
        title: 'Night Shift',
        body: `New episode: ${'夜'.repeat(255)}`,
        path: `/episodes/${id}`,
        icon: expect.stringMatching(/^\/media\/covers\/.+\.webp$/),
        tag: expect.any(String),
        timestamp: 1893456000000,
      },
      ttl: '172800',
      urgency: 'normal',
      topic: expect.stringMatching(/^[\w-]{32}$/),
    },
  ]);
  expect(await queued()).toEqual([]);
});

test('a live show is urgent and short-lived, and is not retried once it has ended', async () => {
  const { site, owner, program, key, goLive } = await openRadio();
  const service = await openService(owner);
  const devices = { bob: service.addDevice(), cyd: service.addDevice([503]) };
  for (const [handle, { subscription }] of Object.entries(devices)) {
    const member = await site.member(handle);
    await follow(member, 'program', program);
    bodyOf(await member.post('/api/push', subscription));
  }
  passTime(1);
  const { broadcast } = await goLive(key, mp3Stream({ seconds: 1 }));
  await site.worker.drain();
  bodyOf(await owner.post(`/api/live/${broadcast.id}/stop`));
  passTime(MINUTE_MS);
  await site.worker.drain();

  expect(devices.bob.received).toMatchObject([
    { message: { body: 'Live now', path: `/programs/${program.id}` }, ttl: '900', urgency: 'high' },
  ]);
  expect(devices.cyd.requestCount).toBe(1);
});

test('a busy service is asked again, a dead subscription goes, and a redirect is not followed', async () => {
  const { service, listener, publish, after, queued } = await openShow();
  const target = service.addDevice();
  const replies = {
    failing: [500],
    busy: [429, { 'retry-after': '600' }],
    missing: [404],
    gone: [410],
    refusing: [400],
    moved: [307, { location: target.subscription.endpoint }],
  };
  const all = [];
  for (const [handle, reply] of Object.entries(replies))
    all.push(await listener(handle, service.addDevice(reply)));
  await publish();
  await after(MINUTE_MS);
  expect(all.map(({ requestCount }) => requestCount)).toEqual([2, 1, 1, 1, 1, 1]);
  await after(10 * MINUTE_MS);

  expect(all.map(({ received }) => received.length)).toEqual([1, 1, 0, 0, 0, 0]);
  const states = await Promise.all(all.map(({ member }) => stateOf(member)));
  expect(states.map(({ endpoint }) => endpoint !== null)).toEqual([
    true,
    true,
    false,
    false,
    true,
    true,
  ]);
  expect([target.requestCount, await queued()]).toEqual([0, []]);
});

test('choices, blocks and logins count as they are at sending time', async () => {
  const { site, ada, service, listener, publish, after, queued } = await openShow();
  const all = [];
  for (const handle of ['bob', 'muter', 'blocker', 'leaver', 'quitter', 'suspended'])
    all.push(await listener(handle, service.addDevice([503])));
  const [, muter, blocker, leaver, quitter] = all.map(({ member }) => member);
  await publish();
  bodyOf(await muter.post('/api/notifications/choices', { episode: false }));
  await block(blocker, 'user', ada);
  bodyOf(await leaver.post('/api/logout'));
  bodyOf(await quitter.delete('/api/push'));
  bodyOf(await (await site.admin()).post('/api/admin/users/suspended', { suspended: true }));
  await after(MINUTE_MS);

  expect(all.map(bodiesOf)).toEqual([['New episode: Pilot'], [], [], [], [], []]);
  expect(await queued()).toEqual([]);
});

test('what is withdrawn, stale or suspended meanwhile is not sent', async () => {
  const { site, ada, program, service, listener, publish, after, queued } = await openShow();
  const bob = await listener('bob', service.addDevice([503], [503], [503]));
  const { id } = await publish();
  bodyOf(await ada.post('/api/episodes/update', { id, status: 'draft' }));
  await after(MINUTE_MS);
  await publish();
  await after(2 * DAY_MS);
  await publish();
  bodyOf(
    await (
      await site.admin()
    ).post(`/api/admin/programs/${program.id}/status`, { status: 'suspended' }),
  );
  await after(MINUTE_MS);
  expect([bob.requestCount, bob.received, await queued()]).toEqual([3, [], []]);
});

test('a service that hangs holds up no other, and a second sender repeats nothing', async () => {
  const { site, ada, program, listener } = await openShow();
  const answer = Promise.withResolvers();
  const slow = await listener('slow', (await openService(ada)).addDevice(answer.promise));
  const bob = await listener('bob');
  await createEpisode(ada, { program_id: program.id });
  site.worker.start();
  await eventually(() => expect([slow.requestCount, bob.received.length]).toEqual([1, 1]));
  await sendPushes.run(site.platform, null, new AbortController().signal);
  await createEpisode(ada, { program_id: program.id, title: 'Second' });
  await eventually(() =>
    expect(bodiesOf(bob)).toEqual(['New episode: Pilot', 'New episode: Second']),
  );
  expect(slow.received).toEqual([]);
  answer.resolve([201]);
  await eventually(() =>
    expect(bodiesOf(slow)).toEqual(['New episode: Pilot', 'New episode: Second']),
  );
});

test('a device belongs to one login, and a login to one device', async () => {
  const { service, listener, publish } = await openShow();
  const first = await listener('bob');
  const renewed = service.addDevice();
  bodyOf(await first.member.post('/api/push', renewed.subscription));
  const bob = first.member;
  await listener('cyd', renewed);
  await publish();
  expect([first.received.length, renewed.received.length]).toEqual([0, 1]);
  expect((await stateOf(bob)).endpoint).toBeNull();
});

test('the eleventh device takes the place of the first', async () => {
  const { site, service, listener, publish } = await openShow();
  const first = await listener('bob');
  const user = await requireUser(site.db, first.member.id);
  const others = Array.from({ length: 10 }, () => service.addDevice());
  for (const { subscription } of others) {
    passTime(1000);
    const sessionHash = hashToken((await startSession(site.db, user)).token);
    await subscribe(site.platform, { id: user.id, sessionHash }, subscription);
  }
  await publish();
  expect([first, ...others].map(({ received }) => received.length).join('')).toBe('01111111111');
});

test('an address on this machine, plain http and broken keys are refused', async () => {
  const site = await openSite({ FETCH_HOSTS: '' });
  const ada = await site.member('ada');
  const { subscription } = (await openService(ada)).addDevice();
  const secure = subscription.endpoint.replace('http:', 'https:');
  const withKeys = (keys) => ({ endpoint: secure, keys: { ...subscription.keys, ...keys } });
  for (const [body, words] of [
    [subscription, 'starts with https://'],
    [subscriptionAt(secure), '127.0.0.1 is not a public address'],
    [withKeys({ auth: 'short' }), 'as the browser made it'],
    [withKeys({ p256dh: `B${'A'.repeat(86)}` }), 'as the browser made it'],
  ]) {
    const { status, text } = await ada.post('/api/push', body);
    expect([status, text]).toEqual([422, expect.stringContaining(words)]);
  }
});

test('a name that leads to this machine is never connected to', async () => {
  const site = await openSite({ FETCH_HOSTS: '' });
  const [ada, bob] = [await site.member('ada'), await site.member('bob')];
  const { endpoint } = (await openService(ada)).addDevice().subscription;
  await follow(bob, 'user', ada);
  bodyOf(
    await bob.post(
      '/api/push',
      subscriptionAt(endpoint.replace('http://127.0.0.1', 'https://localhost')),
    ),
  );
  await createEpisode(ada);
  await site.worker.drain();
  expect(JSON.stringify(site.logged)).toContain('localhost is not a public address');
});

test("a site's key is its own, and the same in each of its processes", async () => {
  const settings = await freshSettings();
  const sites = [await openSite(settings), await openSite(settings), await openSite()];
  const keys = [];
  for (const [index, site] of sites.entries())
    keys.push((await stateOf(await site.member(`ada${index}`))).public_key);
  expect(keys.map((key) => key === keys[0])).toEqual([true, true, false]);
});
