import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { bodyOf, createEpisode, createProgram } from '../support/api.ts';
import { wavFile } from '../support/audio.ts';
import { doorTo } from '../support/doors.ts';
import { broadcast } from '../support/encoder.ts';
import { startNginx } from '../support/nginx.ts';
import { freePort } from '../support/free-port.ts';
import { ADMIN, PASSWORD, startServer, until } from '../support/server.ts';

test('the nginx example for one process carries pages, uploads and live audio over TLS', async () => {
  const PORT = String(await freePort());
  const nginx = await startNginx('nginx.conf', { '127.0.0.1:4321': `127.0.0.1:${PORT}` });
  onTestFinished(nginx.stop);
  const settings = { ...ADMIN, PORT, SITE_URL: nginx.origin, TRUSTED_PROXIES: 'loopback' };
  const server = await startServer(settings);
  onTestFinished(async () => void (await server.stop()));
  const door = doorTo(nginx);

  const plain = await doorTo({ origin: nginx.plainOrigin }).guest.get('/live');
  expect([plain.status, plain.headers.location]).toEqual([301, 'https://127.0.0.1/live']);
  const account = { email: ADMIN.ADMIN_EMAIL, password: PASSWORD };
  const login = await (await door.browser()).submit('/login', account);
  expect([login.status, login.headers['set-cookie']]).toEqual([
    303,
    expect.stringContaining('Secure'),
  ]);

  // More than nginx takes by default.
  const admin = await door.logIn(ADMIN.ADMIN_EMAIL);
  const audio = wavFile({ seconds: 15 });
  expect(audio.length).toBeGreaterThan(1_048_576);
  const episode = await createEpisode(admin, { audio });
  expect((await door.guest.get(episode.audio_path, { range: 'bytes=0-9' })).status).toBe(206);

  // Only if nginx passes a body on as it comes can Skywave answer before its end.
  const unfinished = door.begin('POST', '/api/uploads', { 'content-length': 100_000_000 });
  unfinished.on('error', () => undefined).write(audio.subarray(0, 1000));
  expect((await once(unfinished, 'response'))[0].statusCode).toBe(401);
  unfinished.destroy();

  const { id } = await createProgram(admin, { kind: 'radio' });
  const encoder = broadcast(bodyOf(await admin.post(`/api/programs/${id}/stream-key`)));
  await until('the show', async () => (await door.guest.head(`/stream/${id}`)).status === 200);
  const listener = await door.tuneIn(`/stream/${id}`);
  await until('sound', () => listener.heardBytes() > 70_000);
  expect(listener.headers['transfer-encoding']).toBeUndefined();
  encoder.destroy();
}, 90_000);
