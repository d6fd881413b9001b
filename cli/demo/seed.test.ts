import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { createLog } from '../../api/platform/log.ts';
import { openBackend } from '../backend.ts';
import { guestClient } from './client.ts';
import { demoConfig } from './config.ts';
import { claimFolder, markSeeded } from './folder.ts';
import { seedStation } from './seed.ts';

let folder: string;
beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'skywave-demo-'));
});
afterEach(() => rm(folder, { recursive: true, force: true }));

test('a visitor finds a whole station, and a creator can sign in', async () => {
  const config = demoConfig({ DEMO_DATA_DIR: folder, LOG_LEVEL: 'silent' });
  const backend = await openBackend(config, createLog(config));
  onTestFinished(() => backend.close());
  await seedStation(backend, { maxAudioSeconds: 1, leaveJobs: true });

  const get = async (path: string, headers = {}) =>
    (await backend.app.request(`/api${path}`, { headers }, { clientAddress: '127.0.0.1' })).json();
  const list = async (path: string, headers = {}): Promise<Record<string, unknown>[]> =>
    (await get(path, headers)).data;

  expect(await get('/site')).toMatchObject({ name: 'Harbour Sample Radio', needs_setup: false });
  expect(await list('/users')).toHaveLength(5);
  const programs = await list('/programs');
  expect(programs).toMatchObject([
    { title: 'Harbour Lights', episode_count: 5, cover: { generated: false } },
    { title: 'Slow Orbit', episode_count: 5 },
    { title: 'The Small Kitchen', episode_count: 5 },
    { language: 'ja', episode_count: 4 },
    { explicit: true, episode_count: 5 },
    { cover: { generated: true }, episode_count: 3 },
  ]);
  expect(await list('/episodes?limit=100')).toHaveLength(27);

  const guest = await guestClient(backend);
  const login = { email: 'mara@example.org', password: 'skywave-demo' };
  const { token } = await guest.post<{ token: string }>('/login', login);
  const asCreator = { authorization: `Bearer ${token}` };
  const own = `/episodes?program_id=${programs[0]?.id}`;
  expect(await list(`${own}&status=draft`, asCreator)).toHaveLength(1);
  expect(await list(`${own}&status=scheduled`, asCreator)).toHaveLength(1);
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
