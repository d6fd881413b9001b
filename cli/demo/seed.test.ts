import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import type { OnAir } from '../../api/live/index.ts';
import { createLog } from '../../api/platform/log.ts';
import { unknownKeys } from '../../tests/support/clean-up.ts';
import { openBackend } from '../backend.ts';
import { signIn } from './client.ts';
import { demoConfig } from './config.ts';
import { ADMIN } from './content/members.ts';
import { harbourLights } from './content/programs/harbour-lights.ts';
import { harbourNights } from './content/programs/harbour-nights.ts';
import { slowOrbit } from './content/programs/slow-orbit.ts';
import { claimFolder, markSeeded } from './folder.ts';
import { PROGRAMS } from './content/station.ts';
import { runNightShow } from './night-show.ts';
import { seedStation } from './seed.ts';

let folder: string;
beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'skywave-demo-'));
});
afterEach(() => rm(folder, { recursive: true, force: true }));

test('a visitor finds a station that is on air, and stays off while it is stopped', async () => {
  const config = {
    ...demoConfig({ DEMO_DATA_DIR: folder, LOG_LEVEL: 'silent' }),
    ffmpegPath: 'no-ffmpeg',
  };
  const backend = await openBackend(config, createLog(config));
  await backend.live.start();
  // Covers and episodes are nearly all of the work, so only a few are made.
  const programs = [
    harbourNights,
    { ...slowOrbit, cover: undefined, episodes: [] },
    { ...harbourLights, cover: undefined, episodes: harbourLights.episodes.slice(0, 2) },
  ];
  const stopping = new AbortController();
  let show: Promise<void> | undefined = undefined;
  try {
    await seedStation(backend, { programs, maxAudioSeconds: 1, leaveJobs: true });
    expect(await unknownKeys(backend)).toEqual([]);
    const { db } = backend.platform;
    const next = db.selectFrom('jobs').select('payload').where('kind', '=', 'processing.episode');
    const { episodeId } = JSON.parse((await next.orderBy('run_at').execute())[0].payload);
    expect(
      await db.selectFrom('episodes').select('title').where('id', '=', episodeId).execute(),
    ).toEqual([{ title: 'Four in the Morning at the Fish Market' }]);
    show = runNightShow(backend, { signal: stopping.signal, retryMs: 50 });

    const admin = await signIn(backend, ADMIN);
    const list = async (path: string) => (await admin.get<{ data: { id: string }[] }>(path)).data;
    expect(await admin.get('/site')).toMatchObject({ name: 'Harbour Sample Radio' });
    const seeded = await list('/programs');
    expect(seeded).toMatchObject([
      { title: 'Harbour Lights', kind: 'radio', episode_count: 2 },
      { title: 'Slow Orbit', kind: 'radio', cover: { generated: true } },
      { title: 'Harbour Nights', kind: 'radio', cover: { generated: false } },
    ]);
    const [lights, orbit, nights] = seeded.map(({ id }) => `/programs/${id}`);
    expect(await admin.get(`${lights}/schedule`)).toMatchObject({ time_zone: 'Europe/London' });
    expect(await admin.get(`${orbit}/schedule`)).toMatchObject({
      time_zone: 'America/Sao_Paulo',
      slots: [
        { weekday: 4, start: '22:00' },
        { weekday: 7, end: '00:30' },
      ],
    });
    expect(await list(`${lights}/team`)).toMatchObject([
      { user_id: 'mara', role: 'owner' },
      { user_id: 'ines', role: 'host' },
    ]);
    expect(await admin.get(`${nights}/recording`)).toMatchObject({ mode: 'off' });

    const air = () => admin.get<OnAir>('/live');
    const playing = async () => (await air()).sources[0]?.now_playing;
    const patiently = { timeout: 20_000 };
    expect((await air()).sources).toEqual([]);
    await backend.worker.drain();
    await expect.poll(playing, patiently).toBe('Harbour Lights - The Last Keeper of Gannet Rock');
    await expect.poll(async () => (await air()).station.program_id, patiently).toBe(seeded[2]?.id);

    await admin.postJson(`/live/${(await air()).sources[0]?.id}/stop`, {});
    expect((await air()).sources).toEqual([]);
    await admin.post(`${nights}/live/allow`, { user_id: 'otis' });
    await expect.poll(air, patiently).toMatchObject({
      sources: [{ title: 'Harbour Nights', source: 'studio', content_type: 'audio/mpeg' }],
    });
  } finally {
    stopping.abort();
    await show;
    await backend.close();
  }
}, 120_000);

test("the operator's data, mail server and admin are left out", () => {
  const real = {
    PORT: '5000',
    DATA_DIR: join(folder, 'real'),
    DATABASE_URL: 'postgres://db.example.org/radio',
    API_URL: 'https://api.example.org',
    SMTP_URL: 'smtp://mail.example.org',
    ADMIN_EMAIL: 'owner@example.org',
    ADMIN_PASSWORD: 'a real password',
  };
  expect(demoConfig({ ...real, DEMO_DATA_DIR: folder })).toMatchObject({
    port: 5000,
    dataDir: folder,
    databaseUrl: undefined,
    apiUrl: undefined,
    smtpUrl: undefined,
    admin: undefined,
  });
  expect(() => demoConfig({ ...real, DEMO_DATA_DIR: real.DATA_DIR })).toThrow('own data folder');
});

test('an interrupted seeding starts over, and a finished one is kept', async () => {
  expect(await claimFolder(folder)).toBe('new');
  await writeFile(join(folder, 'half'), '');
  expect(await claimFolder(folder)).toBe('interrupted');
  await writeFile(join(folder, 'whole'), '');
  await markSeeded(folder);
  expect(await claimFolder(folder)).toBe('seeded');
  expect((await readdir(folder)).sort()).toEqual(['skywave-demo.seeded', 'whole']);
});

test("someone else's folder is refused and left as it was", async () => {
  await writeFile(join(folder, 'notes.txt'), '');
  await expect(claimFolder(folder)).rejects.toThrow('holds files that the demo did not make');
  expect(await readdir(folder)).toEqual(['notes.txt']);
});

test('every sample program can be made', async () => {
  const config = {
    ...demoConfig({ DEMO_DATA_DIR: folder, LOG_LEVEL: 'silent' }),
    ffmpegPath: 'no-ffmpeg',
  };
  const backend = await openBackend(config, createLog(config));
  await backend.live.start();
  try {
    const programs = PROGRAMS.map((program) => ({ ...program, cover: undefined, episodes: [] }));
    await seedStation(backend, { programs, leaveJobs: true });
    const admin = await signIn(backend, ADMIN);
    expect((await admin.get('/programs')).data).toHaveLength(6);
    expect((await admin.get('/users')).data).toHaveLength(5);
  } finally {
    await backend.close();
  }
});
