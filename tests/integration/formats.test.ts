import { readdirSync } from 'node:fs';
import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { VERSION } from '../../api/platform/version.ts';
import { bodyOf, titlesOf } from '../support/api.ts';
import { emptyPlace, move } from '../support/backups.ts';
import { createPostgresDatabase, migrateDatabase } from '../support/database.ts';
import { startCluster } from '../support/postgres-cluster.ts';
import { startServer } from '../support/server.ts';
import { contentOf } from '../support/site-content.ts';

const FORMATS = join(import.meta.dirname, '../formats');
const versions = readdirSync(FORMATS).filter((name) => /^\d/.test(name));

let cluster;
beforeAll(async () => void (cluster = await startCluster()));
afterAll(() => cluster?.stop());

async function unpack(version: string) {
  const settings = await emptyPlace();
  await cp(join(FORMATS, version), settings.DATA_DIR, { recursive: true });
  const path = join(settings.DATA_DIR, 'skywave.db');
  await writeFile(path, gunzipSync(await readFile(`${path}.gz`)));
  return { settings, before: await contentOf(settings) };
}

/** Later formats may add tables and columns. One that takes any away says so here. */
async function expectAllOf(before, settings) {
  const after = await contentOf(settings);
  expect(after.files).toEqual(before.files);
  for (const [table, rows] of Object.entries(before.rows)) {
    const kept = rows.map((row) => expect.objectContaining(row));
    expect(after.rows[table], table).toEqual(expect.arrayContaining(kept));
  }
}

async function expectToWork(settings, before) {
  // With no worker, nothing expires or is fetched, however old the folder has become.
  const server = await startServer(settings, ['serve', '--role', 'web,api']);
  onTestFinished(() => server.stop());
  const ada = await server.logIn('ada@example.org');
  const { id, program_id, audio_id } = before.rows.episodes.find(
    ({ title }) => title === 'Slack Water',
  );
  const episode = bodyOf(await ada.get(`/api/episodes/${id}`));
  const program = bodyOf(await ada.get(`/api/programs/${program_id}`));
  const get = (address: string) => fetch(server.origin + new URL(address, server.origin).pathname);
  const textAt = async (address: string) => (await get(address)).text();

  expect(await textAt('/')).toContain('Sample Station');
  expect(await textAt(`/programs/${program_id}`)).toContain('Slack Water');
  expect(await textAt(`/episodes/${id}`)).toContain('A sample reply');
  expect(await textAt(program.feed_url)).toContain('<title>Slack Water</title>');
  const stored = await readFile(join(settings.DATA_DIR, 'media/audio', audio_id));
  expect((await ada.get(episode.audio_path)).bytes.equals(stored)).toBe(true);
  for (const word of ['slack', 'lighthouse']) {
    expect(titlesOf(await ada.get(`/api/search?q=${word}`))).toEqual(['Slack Water']);
  }
  bodyOf(await ada.post('/api/posts', { title: 'Spring tide', body: 'After the upgrade' }));
  expect(titlesOf(await ada.get('/api/search?q=spring'))).toEqual(['Spring tide']);
}

test('this version has its folder', () => expect(versions).toContain(VERSION));

describe.each(versions)('the data folder of version %s', (version) => {
  test('opens whole', async () => {
    const { settings, before } = await unpack(version);
    await migrateDatabase(settings);
    await expectAllOf(before, settings);
    await expectToWork(settings, before);
  });

  test('moves whole to PostgreSQL', async () => {
    const { settings, before } = await unpack(version);
    const { url: DATABASE_URL } = await createPostgresDatabase(cluster.url);
    await move(settings, { DATABASE_URL });
    await expectAllOf(before, { ...settings, DATABASE_URL });
    await expectToWork({ ...settings, DATABASE_URL }, before);
  });
});
