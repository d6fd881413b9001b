import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { bodyOf, createProgram } from '../support/api.ts';
import { mp3File } from '../support/audio.ts';
import { startIcecast } from '../support/icecast.ts';
import { encoder, eventually, listener } from '../support/live.ts';
import { freePort } from '../support/free-port.ts';
import { BUILT_MAIN } from '../support/run-command.ts';
import { ADMIN, startServer } from '../support/server.ts';

test('Icecast relays a program and the station, and listeners are sent there', async () => {
  const LIVE_RELAY_URL = `http://127.0.0.1:${await freePort()}`;
  const site = await startServer({ ...ADMIN, LIVE_RELAY_URL });
  onTestFinished(async () => void (await site.stop()));
  const configuration = execFileSync(process.execPath, [BUILT_MAIN, 'relay-config'], {
    cwd: site.dataDir,
    env: { SITE_URL: site.origin, LIVE_PORT: String(site.livePort), LIVE_RELAY_URL },
    encoding: 'utf8',
  });
  // Longer than the default silence and grace together, so a returning host finds the audience.
  expect(configuration).toContain('<source-timeout>45</source-timeout>');
  const icecast = await startIcecast(configuration);
  onTestFinished(icecast.stop);

  // The program is newer than the relay, which has to find it by itself.
  const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
  const { id } = await createProgram(admin, { kind: 'radio' });
  bodyOf(await admin.post('/api/admin/station', { fallback_program_id: id }));
  const { socket } = await encoder(bodyOf(await admin.post(`/api/programs/${id}/stream-key`)));
  const audio = await mp3File({ seconds: 0.5, header: 'none' });
  const pace = setInterval(() => socket.write(audio), 250);
  onTestFinished(() => clearInterval(pace));
  const announce = async (title: string) =>
    bodyOf(await admin.post(`/api/programs/${id}/now-playing`, { title }));
  await eventually(() => announce('Fog Waltz'));

  const heard = [];
  for (const [path, mount] of [
    [`/stream/${id}`, `/${id}`],
    ['/stream', '/station'],
  ]) {
    await eventually(async () =>
      expect(await admin.get(path)).toMatchObject({
        status: 302,
        headers: { location: LIVE_RELAY_URL + mount },
      }),
    );
    const connection = await eventually(async () => {
      const attempt = await listener(icecast.port, mount, 'Icy-MetaData: 1');
      expect(attempt.status).toBe('200 OK');
      return attempt;
    });
    expect(connection.head).toContain('Content-Type: audio/mpeg');
    expect(connection.head).toContain('Access-Control-Allow-Origin: *');
    heard.push(connection);
  }

  for (const title of ['Fog Waltz', 'Þoka & 夜の海']) {
    await announce(title);
    for (const { body } of heard)
      await eventually(() => expect(body().includes(`StreamTitle='${title}';`)).toBe(true));
  }
  for (const { body } of heard) expect(body().includes(audio)).toBe(true);
  const mirrored = { listeners: 1, title: 'Þoka & 夜の海' };
  await eventually(async () =>
    expect((await icecast.status()).source).toMatchObject([mirrored, mirrored]),
  );
  expect((await fetch(icecast.origin)).status).toBe(200);

  const [broadcast] = bodyOf(await admin.get('/api/live')).sources;
  expect(broadcast.listen_url).toBe(`${LIVE_RELAY_URL}/${id}`);
  bodyOf(await admin.post(`/api/live/${broadcast.id}/stop`));
  await heard[0].closed;
}, 60_000);
