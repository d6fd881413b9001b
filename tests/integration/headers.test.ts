// What the built site, told that it is behind https, sends with each kind of answer.
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createCaller } from '../support/api-caller.ts';
import { bodyOf, createEpisode, createProgram } from '../support/api.ts';
import { broadcast } from '../support/encoder.ts';
import { call, listener } from '../support/live.ts';
import { ADMIN, PASSWORD, startServer, until } from '../support/server.ts';

const SITE_URL = 'https://radio.example.org';
const POLICY = 'content-security-policy';

let starting, server, admin, guest, program, episode;

beforeAll(async () => {
  starting = startServer({ ...ADMIN, SITE_URL });
  server = await starting;
  admin = await server.logIn(ADMIN.ADMIN_EMAIL);
  guest = createCaller((path, init) =>
    fetch(server.origin + path, { ...init, redirect: 'manual' }),
  );
  program = await createProgram(admin, { kind: 'radio' });
  episode = await createEpisode(admin, { program_id: program.id });
});
afterAll(async () => (await starting).stop());

async function headersOf(path: string, sent = {}) {
  const { headers } = await guest.get(path, sent);
  expect(headers, path).toMatchObject({
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'same-origin',
    'strict-transport-security': 'max-age=31536000',
    'x-request-id': expect.any(String),
  });
  return headers;
}

test('pages run only our scripts, and only the embedded player can be framed', async () => {
  const player = `/embed/episodes/${episode.id}`;
  for (const path of ['/', '/login', '/offline', '/made-up', '/episodes/none', player]) {
    const headers = await headersOf(path);
    expect(headers[POLICY], path).toMatch(/script-src 'self'( 'sha256-[^']+')+;/);
    expect(headers[POLICY].includes("frame-ancestors 'none'"), path).toBe(path !== player);
    expect(headers['permissions-policy']).toBe('microphone=(self), camera=(), geolocation=()');
    expect(headers['cross-origin-opener-policy'], path).toBe(
      path === '/login' ? 'same-origin' : undefined,
    );
  }
});

test('nothing else can run as a page, and other sites may load only what is published', async () => {
  const file = Buffer.from('WEBVTT\n\n00:00.000 --> 00:01.000\n<script>alert(1)</script>');
  const { files } = bodyOf(await admin.post(`/api/episodes/${episode.id}/transcript`, { file }));
  const readers = {
    '/api/site': 'same-origin',
    '/api/made-up': 'same-origin',
    '/api/health': 'same-origin',
    [`/api/episodes/${episode.id}/audio`]: 'cross-origin',
    [episode.audio_path]: 'cross-origin',
    [new URL(files[0].url, SITE_URL).pathname]: 'cross-origin',
    [`/programs/${program.id}/feed.xml`]: 'cross-origin',
    '/sitemap.xml': 'cross-origin',
    '/robots.txt': undefined,
    '/dashboard': undefined,
  };
  for (const [path, expected] of Object.entries(readers)) {
    const headers = await headersOf(path);
    expect(headers[POLICY], path).toContain("default-src 'none'");
    expect(headers[POLICY], path).not.toContain('script-src');
    expect(headers['cross-origin-resource-policy'], path).toBe(expected);
  }
  await headersOf('/sw.js');
  const script = await guest.get(/\/_astro\/[\w.-]+/.exec((await guest.get('/')).text)[0]);
  expect(script.headers).toMatchObject({
    'x-content-type-options': 'nosniff',
    'strict-transport-security': 'max-age=31536000',
    'cache-control': 'max-age=31536000, immutable',
  });
});

test('a live stream is never taken for a page, and its listener may send nothing', async () => {
  const key = bodyOf(await admin.post(`/api/programs/${program.id}/stream-key`));
  const encoder = broadcast(key);
  onTestFinished(() => void encoder.destroy());
  await until('the show', async () => (await guest.head(`/stream/${program.id}`)).status === 200);

  const { head } = await listener(server.port, `/stream/${program.id}`, 'Host: 127.0.0.1');
  expect(head).toContain('X-Content-Type-Options: nosniff');
  const { socket, closed, status } = await listener(server.livePort, key.mount);
  expect(status).toBe('200 OK');
  socket.write(Buffer.alloc(9000));
  await closed;
});

test.each([
  ['1.0', 'keep-alive'],
  ['1.1', undefined],
])('a script tells an HTTP/%s client of its connection: %s', async (version, expected) => {
  const [path] = /\/_astro\/[\w.-]+/.exec((await guest.get('/')).text);
  const request = `GET ${path} HTTP/${version}\r\nHost: 127.0.0.1\r\nConnection: keep-alive\r\n\r\n`;
  const { head, status } = await call(server.port, request);

  expect([status, /^connection: (.*)/im.exec(head)?.[1]]).toEqual(['200 OK', expected]);
});

test('a cached page gets a new request id each time', async () => {
  const [first, second] = [await headersOf('/help'), await headersOf('/help')];
  expect(second.etag).toBe(first.etag);
  expect(second['x-request-id']).not.toBe(first['x-request-id']);
});

test('cookies are Secure', async () => {
  const csrf = { cookie: 'XSRF-TOKEN=same', 'x-xsrf-token': 'same' };
  const login = await guest.post(
    '/api/login',
    { email: ADMIN.ADMIN_EMAIL, password: PASSWORD },
    csrf,
  );
  expect(login.headers['set-cookie']).toMatch(/^auth-token=.*; HttpOnly; Secure; SameSite=Lax$/);
  expect((await headersOf('/login'))['set-cookie']).toMatch(/^XSRF-TOKEN=.*; Secure/);
});

test('no address in a page, redirect or feed comes from the request', async () => {
  const forged = [
    'Host: forged.invalid',
    'X-Forwarded-Host: forged.invalid',
    'X-Forwarded-Proto: forged',
    'Forwarded: host=forged.invalid;proto=http',
  ];
  for (const path of [`/episodes/${episode.id}?new`, '/dashboard', '/robots.txt', '/sitemap.xml']) {
    const { head, body, closed } = await listener(server.port, path, ...forged);
    await closed;
    expect(head + body(), path).toMatch(/https:\/\/radio\.example\.org|location: \/login/i);
    expect(head + body(), path).not.toMatch(/forged|localhost/);
  }
});

test.each([
  ['TRACE /help', '405 Method Not Allowed'],
  ['OPTIONS *', '400 Bad Request'],
  ['GET /%', '404 Not Found'],
])('%s is answered with %s', async (line, expected) => {
  expect((await call(server.port, `${line} HTTP/1.0\r\n\r\n`)).status).toBe(expected);
});

test.each([
  ['POST /login', '413'],
  ['POST /made-up', '404'],
  ['GET /sw.js', '200'],
  ['POST /api/login', '413'],
  ['GET /api/site', '200'],
  ['GET /api/health', '200'],
])('%s with a body that never ends gets %s, and is cut off', async (line, expected) => {
  const piece = `10000\r\n${'a'.repeat(0x10000)}\r\n`;
  const head = [
    'Host: 127.0.0.1',
    'Transfer-Encoding: chunked',
    'Content-Type: application/x-www-form-urlencoded',
  ];
  const { socket, status } = await call(
    server.port,
    `${line} HTTP/1.1\r\n${head.join('\r\n')}\r\n\r\n${piece.repeat(5)}`,
  );
  expect(status.slice(0, 3)).toBe(expected);

  for (let count = 0; count < 1024 && !socket.destroyed; count += 1)
    await new Promise((resolve) => socket.write(piece, resolve));
  expect(socket.destroyed).toBe(true);
});
