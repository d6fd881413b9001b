import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { captureLog, openSite, scratchFolder, titlesOf } from '../../../tests/support/api.ts';
import { parseConfig } from '../config.ts';
import { openDatabase } from './index.ts';
import { migrate, MIGRATIONS } from './migrate.ts';
import { runStatements } from './statements.ts';

const withLater = (...statements) => ({
  ...MIGRATIONS,
  '9999-later': {
    async up(db) {
      for (const statement of statements) await sql.raw(statement).execute(db);
    },
  },
});

test('a restart migrates nothing, and members stay signed in', async () => {
  const first = await openSite();
  const { token } = await first.member('ada');
  await first.close();

  const second = await openSite(first.settings);
  expect(second.logged).toEqual([]);
  const { body } = await second.guest.get('/api/user', { authorization: `Bearer ${token}` });
  expect(body.user_id).toBe('ada');
});

test('a migration that fails halfway leaves no trace, and runs once it is mended', async () => {
  const { db, guest } = await openSite();
  const firstHalf = ['create table notes (id text)', "update site set name = 'Migrated'"];

  await expect(migrate(db, withLater(...firstHalf, 'nonsense'))).rejects.toThrow('syntax error');
  expect((await guest.get('/api/site')).body.name).toBe('Skywave');

  expect(await migrate(db, withLater(...firstHalf))).toEqual(['9999-later']);
  expect(await migrate(db, withLater(...firstHalf))).toEqual([]);
  expect((await guest.get('/api/site')).body.name).toBe('Migrated');
});

test('an older Skywave refuses a database that a newer one has migrated', async () => {
  const newer = await openSite();
  await migrate(newer.db, withLater('create table notes (id text)'));
  await newer.close();

  await expect(openSite(newer.settings)).rejects.toThrow(
    /belongs to a newer release of Skywave \(migration 9999-later\).*Install that release/,
  );
});

test('an episode from before podcasts keeps its audio, and is found by search', async () => {
  const settings = { DATA_DIR: await scratchFolder() };
  const old = openDatabase(parseConfig(settings), captureLog().log);
  await migrate(old, Object.fromEntries(Object.entries(MIGRATIONS).slice(0, 5)));
  await runStatements(
    old,
    `insert into images values ('c', '#000000', 1, 0);
    insert into programs values ('p', 'g', 'hosted', 'Tides', '', 'Arts', 'en', 0, 'c', 'active', null, 0, 1, 1);
    insert into episodes (id, guid, program_id, title, description, description_html, summary,
      explicit, audio_id, status, published_at, created_at, updated_at)
      values ('e', 'g', 'p', 'Slack Water', '', '', '', 0, 'a', 'published', 1, 1, 1);
    insert into audio_assets values ('a', 'e', null, 'mp3', 100, 2, 1);
    insert into jobs (id, kind, payload, run_at) values ('j', 'episodes.encode', '{}', 1)`,
  );
  await old.destroy();

  const { guest, db } = await openSite(settings);

  expect(await db.selectFrom('jobs').select('id').where('id', '=', 'j').execute()).toEqual([]);
  expect((await guest.get('/api/episodes/e')).body.audio_path).toBe('/media/e/a.mp3');
  expect(titlesOf(await guest.get('/api/search?q=slack'))).toEqual(['Slack Water']);
});
