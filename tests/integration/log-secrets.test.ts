// Runs each flow that carries a secret on the real server, and then reads all that it printed.
import { expect, onTestFinished, test } from 'vitest';
import { createCaller } from '../support/api-caller.ts';
import { bodyOf, createProgram, scratchFolder } from '../support/api.ts';
import { item, rss, startFeedHost } from '../support/feed-host.ts';
import { basic, call, encoder } from '../support/live.ts';
import { startSmtpServer } from '../support/mail.ts';
import { follow } from '../support/notifications.ts';
import { startCluster } from '../support/postgres-cluster.ts';
import { subscriptionAt } from '../support/push-service.ts';
import { ADMIN, PASSWORD, startServer, until } from '../support/server.ts';
import { mp3Stream } from '../support/streams.ts';

/** What a link may look like after a mail program, or a person, has handled it. */
const manglings = (path: string) => [
  path,
  `/api${path}`,
  `/${path}/`,
  `${path}.`,
  path.replace(/^\/\w/, (start) => start.toUpperCase()),
  path.replace(/^\/(\w)/, (_, letter) => `/%${letter.charCodeAt(0).toString(16)}`),
  `/${encodeURIComponent(path)}`,
  `/wrong${path.slice(5)}`,
  `/login?next=${path}`,
];

function browserOf({ origin }) {
  const send = (path, init) => fetch(origin + path, { ...init, redirect: 'manual' });
  return createCaller(send, { keepsCookies: true });
}

test('no token, key or password reaches the log', { timeout: 120_000 }, async () => {
  const [cluster, smtp, host] = [
    await startCluster(),
    await startSmtpServer(),
    await startFeedHost(),
  ];
  onTestFinished(cluster.stop);
  const settings = {
    SECRET_KEY: 'a-secret-key-of-thirty-two-letters',
    METRICS_TOKEN: 'a-token-for-the-metrics',
  };
  const server = await startServer({ ...settings, DATABASE_URL: cluster.url, SMTP_URL: smtp.url });
  onTestFinished(() => server.stop('SIGKILL'));
  const secrets = [
    ...Object.values(settings),
    PASSWORD,
    new URL(cluster.url).password,
    'p@ss',
    'p%40ss',
  ];
  const guest = browserOf(server);
  await guest.get('/api/csrf-cookie');

  // The set-up link is printed once, on purpose.
  const banner = server.output();
  const token = /setup\?token=(\S+)/.exec(banner)[1];
  await guest.get(`/setup?token=${token}`);
  const account = { user_id: 'root', name: 'Root', email: ADMIN.ADMIN_EMAIL, password: PASSWORD };
  bodyOf(await guest.post('/api/setup', { ...account, token, site_name: 'Radio' }));
  const admin = await server.logIn(ADMIN.ADMIN_EMAIL);
  const member = await server.addMember({ verified: false });
  secrets.push(token, admin.token, member.token, ...guest.cookies.values(), 'a wrong password');
  const form = {
    _csrf: guest.cookies.get('XSRF-TOKEN'),
    email: account.email,
    password: 'a wrong password',
  };
  await guest.post('/login', new URLSearchParams(form));
  await guest.post('/api/login', `{"password":"${PASSWORD}`, {
    'content-type': 'application/json',
  });
  await guest.get('/metrics', { authorization: `Bearer ${settings.METRICS_TOKEN}` });

  const login = `${host.origin.replace('//', '//me:feed-password@')}`;
  const owner = '<itunes:owner><itunes:email>tides@example.org</itunes:email></itunes:owner>';
  const transcript = `<podcast:transcript url="${login}/feed-key/gone.vtt" type="text/vtt"/>`;
  const items = [item({ url: `${login}/feed-key/pilot.mp3`, tags: transcript })];
  const feed = host.serve('/feed-key/feed.xml', rss({ tags: owner, items }));
  await admin.post('/api/podcasts', { feed_url: `${login}/feed-key/gone.xml?auth=feed-key` });
  bodyOf(await admin.post('/api/podcast-claims', { feed_url: `${feed}?auth=feed-key` }));
  bodyOf(await member.post('/api/push', subscriptionAt(host.serve('/push-key', '', {}, 400))));
  secrets.push('feed-password', 'feed-key', 'push-key');

  bodyOf(await guest.post('/api/forgot-password', { email: member.user.email }));
  bodyOf(
    await admin.post('/api/user/address-change', { email: 'new@example.org', password: PASSWORD }),
  );
  const program = await createProgram(admin, { kind: 'radio' });
  await follow(member, 'program', program);
  const invitation = bodyOf(await admin.post(`/api/programs/${program.id}/invitations`, {}));
  const paths = [`/invitations/${invitation.token}`];
  secrets.push(invitation.token);
  for (const page of ['verify-email', 'reset-password', 'confirm-address', 'verify-podcast']) {
    const mail = await until(page, () => smtp.received.find(({ link }) => link?.includes(page)));
    paths.push(mail.link.slice(server.origin.length));
    secrets.push(mail.token);
  }

  const key = bodyOf(await admin.post(`/api/programs/${program.id}/stream-key`));
  secrets.push(key.password, btoa(`source:${key.password}`));
  await encoder({ ...key, mount: `/${key.password}` });
  (await encoder(key)).socket.write(mp3Stream({ seconds: 2 }));
  const title = `/admin/metadata?mode=updinfo&mount=${key.mount}&song=A&pass=${key.password}`;
  const askLivePort = () =>
    call(server.livePort, `GET ${title} HTTP/1.0\r\n${basic(key.password)}\r\n\r\n`);
  await askLivePort();
  await encoder({ ...key, port: server.port, mount: `/${key.password}` }, 'Host: 127.0.0.1');
  await until('the push message to be given up', () =>
    server.output().includes('A push message was given up'),
  );
  const other = await createProgram(admin, { kind: 'radio' });
  const session = bodyOf(await admin.post(`/api/programs/${other.id}/studio`, {}));
  bodyOf(await admin.post(`/api/studio/${session.id}/audio?offset=0`, mp3Stream({ seconds: 1 })));

  for (const path of paths.flatMap(manglings)) await guest.get(path);
  for (const start of ['TRACE ', `GET http://me:feed-password@127.0.0.1:${server.port}`])
    await call(server.port, `${start}${paths[0]} HTTP/1.0\r\n\r\n`);

  smtp.isBusy = true;
  bodyOf(await guest.post('/api/forgot-password', { email: account.email }));
  await until('the mail to fail', () => server.output().includes('A job failed'));

  // With the database gone, each of these logs an error.
  await cluster.stop();
  for (const path of paths) await guest.get(path);
  await guest.post('/api/login', account);
  await askLivePort();
  await guest.get('/api/health');
  await until('the last line', () => server.output().includes('"/api/health"'));

  const output = server.output().slice(banner.length);
  for (const failure of ['A page failed', 'A request on the live port failed', '/invitations/…'])
    expect(output).toContain(failure);
  expect(secrets.filter((secret) => output.includes(secret))).toEqual([]);
  expect(secrets.filter((secret) => banner.includes(secret))).toEqual([token]);
});

test.each([
  ['DATABASE_URL', 'postgres://me:a-password@[127.0.0.1/skywave'],
  ['DATABASE_URL', 'mysql://me:a-password@127.0.0.1/skywave'],
  ['SMTP_URL', 'smtp://me:a-password/more@127.0.0.1'],
])('a start that %s=%s stops does not print the password', async (name, value) => {
  const settings = { [name]: value, DATA_DIR: await scratchFolder() };
  const { message } = await startServer(settings).catch((error) => error);
  expect(message).toContain(name);
  expect(message).not.toContain('a-password');
});
