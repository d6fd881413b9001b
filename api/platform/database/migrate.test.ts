import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { openSite } from '../../../tests/support/api.ts';
import { migrate, MIGRATIONS } from './migrate.ts';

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

  await expect(openSite(newer.settings)).rejects.toThrow(/cannot be opened.*9999-later/);
});
