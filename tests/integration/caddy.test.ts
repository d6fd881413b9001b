import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createCaller } from '../support/api-caller.ts';
import { bodyOf, createEpisode, createProgram, scratchFolder } from '../support/api.ts';
import { wavFile } from '../support/audio.ts';
import { broadcast } from '../support/encoder.ts';
import { freePort } from '../support/free-port.ts';
import { ADMIN, startServer, until } from '../support/server.ts';

const ON_LOOPBACK = `{
  admin off
  auto_https off
  default_bind 127.0.0.1
}
import "${join(import.meta.dirname, '../../deploy/Caddyfile')}"
`;

async function startCaddy(SITE_URL: string, upstreams: string[]) {
  const home = await scratchFolder();
  writeFileSync(join(home, 'Caddyfile'), ON_LOOPBACK);
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    SITE_URL,
    SKYWAVE_UPSTREAMS: upstreams.join(' '),
  };
  const caddy = spawn('caddy', ['run'], { cwd: home, env });
  await once(caddy, 'spawn');
  const closed = once(caddy, 'close');
  onTestFinished(async () => {
    caddy.kill('SIGKILL');
    await closed;
  });
  let log = '';
  caddy.stderr.on('data', (text) => (log += text));
  await until('Caddy to start, and to find a process down', () => {
    if (caddy.exitCode !== null) throw new Error(`Caddy ended:\n${log}`);
    return log.includes('serving initial configuration') && log.includes('HTTP request failed');
  });
}

test('the Caddyfile carries uploads, ranges and live audio, past a process that is down', async () => {
  const SITE_URL = `http://127.0.0.1:${await freePort()}`;
  const server = await startServer({
    ...ADMIN,
    SITE_URL,
    TRUSTED_PROXIES: 'loopback',
    RATE_LIMITS: 'on',
  });
  onTestFinished(async () => void (await server.stop()));
  await startCaddy(SITE_URL, [`127.0.0.1:${await freePort()}`, `127.0.0.1:${server.port}`]);
  const send = (path: string, init: RequestInit) => fetch(SITE_URL + path, init);
  const admin = createCaller(send, { token: (await server.logIn(ADMIN.ADMIN_EMAIL)).token });
  const guest = createCaller(send, { keepsCookies: true });

  const program = await createProgram(admin, { kind: 'radio' });
  const audio = wavFile({ seconds: 20 });
  const episode = await createEpisode(admin, { program_id: program.id, audio });
  expect((await guest.get(`/episodes/${episode.id}`)).text).toContain('Play: Pilot');
  const part = await fetch(episode.audio_url, {
    headers: { range: 'bytes=0-99' },
  });
  expect([part.status, (await part.arrayBuffer()).byteLength]).toEqual([206, 100]);

  const encoder = broadcast(bodyOf(await admin.post(`/api/programs/${program.id}/stream-key`)));
  onTestFinished(() => void encoder.destroy());
  const stream = await until('the stream', async () => {
    const response = await fetch(`${SITE_URL}/stream/${program.id}`);
    return response.ok && response.body.getReader();
  });
  // The show never ends, so any audio at all has come unbuffered.
  expect((await stream.read()).value[0]).toBe(0xff);
  await stream.cancel();

  // A visitor's own X-Forwarded-For does not get round the limit of ten wrong passwords.
  await guest.get('/api/csrf-cookie');
  const guess = async (number: number) => {
    const login = { email: ADMIN.ADMIN_EMAIL, password: 'a wrong guess' };
    return (await guest.post('/api/login', login, { 'x-forwarded-for': `192.0.2.${number}` }))
      .status;
  };
  for (let number = 1; number <= 10; number += 1) expect(await guess(number)).toBe(401);
  expect(await guess(11)).toBe(429);
});
