import { spawnSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bodyOf, createProgram, scratchFolder } from '../support/api.ts';
import { mp3File } from '../support/audio.ts';
import { startProgram } from '../support/icecast.ts';
import { eventually, listener, openRadio } from '../support/live.ts';
import { ADMIN, startServer, until } from '../support/server.ts';

const MP3 = '-b:a 128k -f mp3';
const FORMATS = [
  ['MP3', MP3, 'audio/mpeg'],
  ['AAC', '-f adts', 'audio/aac'],
  ['Ogg Opus', '-c:a libopus -page_duration 200000 -f ogg', 'audio/ogg'],
];
const MODES = [
  ['PUT', '-legacy_icecast 0'],
  ['SOURCE', '-legacy_icecast 1'],
];

async function start(command: string, args: string[]) {
  const program = await startProgram(command, args);
  onTestFinished(program.stop);
  return program;
}

/** A tone, sent at four times playing speed. */
const ffmpeg = ({ port, mount, password }, options: string, seconds = 20) =>
  start('ffmpeg', [
    ...`-v error -readrate 4 -f lavfi -i sine=duration=${seconds} -ac 2 ${options}`.split(' '),
    ...['-ice_name', 'Café Nocturne', `icecast://source:${password}@127.0.0.1:${port}${mount}`],
  ]);

function decode(input: Buffer) {
  const args = '-v error -i - -ac 1 -ar 8000 -f u8 -'.split(' ');
  const { stdout, stderr } = spawnSync('ffmpeg', args, { input });
  return { errors: stderr.toString(), seconds: stdout.length / 8000 };
}

test.each(MODES)('ffmpeg broadcasts all formats by %s', { timeout: 60_000 }, async (_, mode) => {
  const { port, sources, addProgram } = await openRadio({ LIVE_GRACE_SECONDS: '0' });
  const hear = async ([name, format, type]: string[]) => {
    const { program, key } = await addProgram(name);
    const encoder = await ffmpeg(key, `${format} ${mode}`);
    const heard = await eventually(async () => {
      const connection = await listener(port, key.mount);
      expect(connection.status).toBe('200 OK');
      return connection;
    });
    expect(heard.head).toContain(`Content-Type: ${type}`);
    await eventually(async () =>
      expect(await sources()).toContainEqual(
        expect.objectContaining({ program_id: program.id, title: 'Café Nocturne' }),
      ),
    );
    expect([await encoder.ended, encoder.errors()]).toEqual([0, '']);
    await heard.closed;
    return { name, ...decode(heard.body()) };
  };

  for (const { name, errors, seconds } of await Promise.all(FORMATS.map(hear))) {
    expect(errors, name).toBe('');
    expect(seconds, name).toBeGreaterThan(4);
  }
});

test('ffmpeg is told 401 for a wrong key', async () => {
  const { key, sources } = await openRadio();
  const wrong = { ...key, password: 'mistyped' };
  const encoder = await ffmpeg(wrong, MP3);
  expect(await encoder.ended).not.toBe(0);
  expect(encoder.errors()).toContain('401 Unauthorized');
  expect(await sources()).toEqual([]);
});

test('ezstream, which uses libshout, broadcasts and sends its titles', async () => {
  const { port, key, sources } = await openRadio();
  const folder = await scratchFolder();
  const [track, settings] = [join(folder, 'track.mp3'), join(folder, 'ezstream.xml')];
  await writeFile(track, await mp3File({ seconds: 30, title: 'Þoka & 夜の海' }));
  await writeFile(
    settings,
    `<ezstream>
      <servers><server>
        <hostname>127.0.0.1</hostname><port>${port}</port><password>${key.password}</password>
      </server></servers>
      <streams><stream><mountpoint>${key.mount}</mountpoint><format>MP3</format></stream></streams>
      <intakes><intake><filename>${track}</filename></intake></intakes>
    </ezstream>`,
    { mode: 0o600 },
  );
  await start('ezstream', ['-c', settings]);

  await eventually(async () =>
    expect(await sources()).toMatchObject([
      { title: 'Night Shift', now_playing: 'Þoka & 夜の海', content_type: 'audio/mpeg' },
    ]),
  );
  const heard = await listener(port, key.mount, 'Icy-MetaData: 1');
  await eventually(() => expect(heard.body().includes("StreamTitle='Þoka & 夜の海';")).toBe(true));
});

test('a server that is killed in mid-show keeps what it had received as a draft', async () => {
  const settings = { ...ADMIN, DATA_DIR: await scratchFolder() };
  const first = await startServer(settings);
  onTestFinished(async () => void (await first.stop()));
  const host = await first.addMember();
  const program = await createProgram(host, { kind: 'radio' });
  const key = bodyOf(await host.post(`/api/programs/${program.id}/stream-key`));
  await ffmpeg(key, MP3, 600);
  await until('the show', async () => bodyOf(await host.get('/api/live')).sources[0]);
  const heard = await listener(first.livePort, key.mount);
  await eventually(() => expect(heard.body().length).toBeGreaterThan(8 * 16_000));
  await first.stop('SIGKILL');
  await heard.closed;

  const second = await startServer(settings);
  onTestFinished(async () => void (await second.stop()));
  const returned = await second.logIn(host.user.email);
  expect(bodyOf(await returned.get('/api/live')).sources).toEqual([]);
  const show = await until('the recording', async () => {
    const [past] = bodyOf(await returned.get('/api/live/history')).data;
    return past.episodes.length > 0 && past;
  });
  expect(show).toMatchObject({ end_reason: 'crash', episodes: [{ status: 'draft' }] });

  const episode = bodyOf(await returned.get(`/api/episodes/${show.episodes[0].id}`));
  const { errors, seconds } = decode((await returned.get(episode.audio_path)).bytes);
  expect(errors).toBe('');
  expect(seconds).toBeGreaterThan(7);
  expect(episode.duration_seconds).toBeCloseTo(seconds, 0);
}, 120_000);
