import { execFile, execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { constants, cp, mkdir, open, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { parseConfig } from '../../api/platform/config.ts';
import { openStorage } from '../../api/platform/storage/index.ts';
import { openBackend } from '../../cli/backend.ts';
import {
  bodyOf,
  captureLog,
  createEpisode,
  createProgram,
  openSite,
  scratchFolder,
  titlesOf,
} from '../support/api.ts';
import { mp3File } from '../support/audio.ts';
import { backUp, emptyPlace, interruptedAt, move, restore } from '../support/backups.ts';
import { createPostgresDatabase } from '../support/database.ts';
import { episodesOf } from '../support/feed-host.ts';
import { fillSite, FULL_SITE_SETTINGS } from '../support/full-site.ts';
import { startCluster } from '../support/postgres-cluster.ts';
import { startSeaweed } from '../support/seaweed.ts';
import { BUILT_MAIN } from '../support/run-command.ts';
import { ADMIN, startServer, until } from '../support/server.ts';
import { contentOf, filesOf } from '../support/site-content.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

const full = { ...FULL_SITE_SETTINGS, DATA_DIR: temporaryFolder('full') };
let cluster, seaweed, original;

beforeAll(async () => {
  async function makeSite() {
    cluster = await startCluster();
    const backend = await openBackend(parseConfig(full), captureLog().log);
    await fillSite(backend).finally(() => backend.close());
    original = await contentOf(full);
  }
  [seaweed] = await Promise.all([startSeaweed(), makeSite()]);
}, 120_000);

afterAll(() =>
  Promise.all([cluster?.stop(), seaweed?.stop(), rm(full.DATA_DIR, { recursive: true })]),
);

const newDatabase = async () => ({ DATABASE_URL: (await createPostgresDatabase(cluster.url)).url });
const newBucket = () => seaweed.settingsUnder(randomUUID());
const newServers = async () => ({ ...(await newDatabase()), ...newBucket() });

const asCommand = (settings, args) =>
  [process.execPath, [BUILT_MAIN, ...args], { env: settings, cwd: full.DATA_DIR }] as const;
const skywave = (settings, ...args) => promisify(execFile)(...asCommand(settings, args));

async function expectSearchToWork(settings) {
  const site = await openSite(settings);
  const search = async (word) => titlesOf(await site.guest.get(`/api/search?q=${word}`));
  await createEpisode(await site.member('cyd'), { title: 'Neap' });
  expect(await search('slack')).toEqual(['Slack Water']);
  expect(await search('lightho')).toEqual(['Slack Water']);
  expect(await search('neap')).toEqual(['Neap']);
  await site.close();
}

test('a restored backup matches its source in every row and file, within and across kinds', async () => {
  const filled = Object.values(original.rows).filter((rows) => rows.length > 0);
  expect(filled.length).toBeGreaterThan(50);
  const places = [{}, await newServers(), await newServers(), {}];

  let source = full;
  const restored = [];
  for (const servers of places) {
    const place = await emptyPlace(servers);
    await restore(await backUp(source), place);
    expect(await contentOf(place)).toEqual(original);
    restored.push((source = place));
  }

  const secretOf = ({ DATA_DIR }) => readFile(join(DATA_DIR, 'secret.key'), 'utf8');
  expect(await secretOf(source)).toBe(await secretOf(full));
  for (const place of restored) await expectSearchToWork(place);
}, 120_000);

test('words that were edited away are not found after a restore', async () => {
  const site = await openSite();
  const ada = await site.member();
  const { id } = await createEpisode(ada, { title: 'Ebb' });
  expect(titlesOf(await ada.get('/api/search?q=ebb'))).toEqual(['Ebb']);
  bodyOf(await ada.post('/api/episodes/update', { id, title: 'Flood' }));
  expect(titlesOf(await ada.get('/api/search?q=flood'))).toEqual(['Flood']);
  // This one is still in the index's queue, whose numbers PostgreSQL must go on from.
  await createEpisode(ada, { title: 'Flood two' });

  const place = await emptyPlace(await newDatabase());
  await restore(await backUp(site.settings), place);

  const restored = await openSite(place);
  await createEpisode(await restored.member('bob'), { title: 'Flood three' });
  expect(titlesOf(await restored.guest.get('/api/search?q=ebb'))).toEqual([]);
  expect(titlesOf(await restored.guest.get('/api/search?q=flood'))).toHaveLength(3);
});

test.each([
  ['SQLite and a folder', async () => ({})],
  ['PostgreSQL and a bucket', newServers],
])(
  'a backup of %s during publishing and deleting restores to a consistent site',
  async (_, servers) => {
    const settings = await emptyPlace(await servers());
    await mkdir(settings.DATA_DIR);
    const server = await startServer({ ...settings, ...ADMIN });
    onTestFinished(() => server.stop());
    const admin = await server.logIn(ADMIN.ADMIN_EMAIL);
    const { id: program_id } = await createProgram(admin);
    const audio = await mp3File({ seconds: 1 });
    async function publish() {
      const { id } = await createEpisode(admin, { program_id, audio });
      bodyOf(await admin.post('/api/like', { episode_id: id }));
      return id;
    }
    const lasting = await publish();
    let [isBusy, rounds, passing] = [true, 0, await publish()];
    const churning = (async () => {
      for (; isBusy; rounds += 1) {
        const id = passing;
        passing = await publish();
        bodyOf(await admin.post('/api/episodes/delete', { id }));
        bodyOf(await admin.delete('/api/admin/trash'));
      }
    })();
    const backups = [];
    while (rounds < 3) backups.push(await backUp(settings));
    isBusy = false;
    await churning;
    await expect(restore(backups[0], settings, { force: true })).rejects.toThrow('is in use');

    for (const backup of [backups[0], backups[backups.length >> 1], backups.at(-1)]) {
      const place = await emptyPlace();
      await restore(backup, place);
      const { rows, files } = await contentOf(place);
      expect(rows.live_lease).toEqual([]);
      for (const { id, episode_id, access, tail_of } of rows.audio_assets) {
        if (episode_id && access === 'public')
          expect(files).toHaveProperty([`audio/${tail_of ?? id}`]);
      }
      const { guest } = await openSite(place);
      const episodes = await episodesOf(guest, program_id);
      expect(episodes.map(({ id }) => id)).toContain(lasting);
      for (const { id, audio_path, like_count } of episodes) {
        expect((await guest.get(audio_path)).bytes.equals(audio)).toBe(true);
        expect(rows.likes.filter(({ episode_id }) => episode_id === id)).toHaveLength(like_count);
      }
    }
  },
  120_000,
);

test('a forced restore keeps what PostgreSQL held in a schema, and survives an interruption', async () => {
  const backup = await backUp(full);
  const place = await emptyPlace(await newDatabase());
  const DATABASE_URL = `${place.DATABASE_URL}?application_name=radio`;
  const other = await openSite({ ...place, DATABASE_URL });
  await other.member('zed');
  await expect(restore(backup, place, { force: true })).rejects.toThrow('is in use');
  await other.close();
  await expect(restore(backup, place)).rejects.toThrow('already holds data');

  const task = interruptedAt('Writing files');
  await expect(restore(backup, place, { force: true, task })).rejects.toThrow('Interrupted');
  await expect(openSite(await emptyPlace({ DATABASE_URL: place.DATABASE_URL }))).rejects.toThrow(
    'has not finished',
  );
  await restore(backup, place);

  expect(await contentOf(place)).toEqual(original);
  const [schema] = /replaced_\d+/.exec(task.said[0]);
  const { db } = await openSite(place);
  expect(await db.withSchema(schema).selectFrom('users').select('handle').execute()).toEqual([
    { handle: 'zed' },
  ]);
});

test.each([
  ['PostgreSQL', newDatabase, 'Writing rows'],
  ['a bucket', newBucket, 'Writing files'],
  ['both', newServers, 'Writing files'],
])(
  'a move to %s is whole after an interruption, and leaves the source as it was',
  async (_, servers, step) => {
    const changes = await servers();
    await expect(move(full, changes, { task: interruptedAt(step) })).rejects.toThrow('Interrupted');
    if (changes.DATABASE_URL) {
      await expect(openSite({ ...full, ...changes })).rejects.toThrow(
        '"skywave move" has not finished',
      );
    }
    await move(full, changes);
    expect(await contentOf({ ...full, ...changes })).toEqual(original);
    expect(await contentOf(full)).toEqual(original);
  },
);

test("a move refuses a running site and another's data, and mends a file that differs", async () => {
  const from = await emptyPlace();
  await cp(full.DATA_DIR, from.DATA_DIR, { recursive: true });
  const site = await openSite(from);
  const [database, bucket] = [await newDatabase(), newBucket()];
  await expect(move(from, bucket)).rejects.toThrow('is in use');
  await site.close();

  await move(from, database);
  await expect(move(from, database)).rejects.toThrow('The new database already holds data');
  const alias = { DATABASE_URL: `${database.DATABASE_URL}?sslmode=disable` };
  await expect(move({ ...from, ...database }, alias, { force: true })).rejects.toThrow('is in use');

  const storage = await openStorage(parseConfig(bucket));
  await storage.put(Object.keys(original.files)[0], Readable.from([Buffer.from('Wrong')]));
  await storage.put('audio/foreign', Readable.from([Buffer.from('Theirs')]));
  await expect(move(from, bucket)).rejects.toThrow('such as audio/foreign');
  await storage.remove('audio/foreign');
  await move(from, bucket);
  expect(await filesOf(bucket)).toEqual(original.files);
});

test('the commands back up, verify, restore after a kill, and move', async () => {
  const shelf = await scratchFolder();
  const source = await emptyPlace();
  await cp(full.DATA_DIR, source.DATA_DIR, { recursive: true });
  await writeFile(join(source.DATA_DIR, 'media/audio/long'), Buffer.alloc(20_000_000));
  const { stdout, stderr } = await skywave(source, 'backup', shelf, '--keep', '7');
  expect(stdout).toContain(`Backed up to ${shelf}/skywave-`);
  expect(stdout).toContain(`from ${source.DATA_DIR}/skywave.db and ${source.DATA_DIR}/media.`);
  expect(stderr).toMatch(/Copying files: .* \(100%\)/);
  expect((await skywave({}, 'verify', shelf)).stdout).toContain('is whole.');

  const place = await emptyPlace();
  // The restore looks at what is in a file's place, and a pipe keeps it there until it is killed.
  const pipe = join(place.DATA_DIR, 'media/audio/long');
  await mkdir(dirname(pipe), { recursive: true });
  execFileSync('mkfifo', [pipe]);
  const killed = spawn(...asCommand(place, ['restore', shelf]));
  const ended = once(killed, 'exit');
  const writer = await until('the restore to reach the pipe', () =>
    open(pipe, constants.O_WRONLY | constants.O_NONBLOCK).catch(() => undefined),
  );
  killed.kill('SIGKILL');
  await ended;
  await writer.close();
  await rm(pipe);
  await expect(openSite(place)).rejects.toThrow('has not finished');
  expect((await skywave(place, 'restore', shelf)).stdout).toContain('The site can be started.');
  expect(await contentOf(place)).toEqual(await contentOf(source));
  await expect(skywave(place, 'restore', shelf)).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already holds data'),
  });

  const { DATABASE_URL } = await newDatabase();
  const moved = await skywave(place, 'move', `DATABASE_URL=${DATABASE_URL}`);
  expect(moved.stdout).toContain('then start the site:\n  DATABASE_URL=postgres://postgres:***@');
}, 120_000);
