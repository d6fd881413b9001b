import { join } from 'node:path';
import { Kysely, sql } from 'kysely';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../tests/support/api.ts';
import { sqliteDialect } from './sqlite.ts';

test('lower() knows letters beyond ASCII', async () => {
  const db = new Kysely({ dialect: sqliteDialect(':memory:') });
  const { rows } = await sql`select lower('ÉMILE Ж') as text, lower(null) as none`.execute(db);
  await db.destroy();

  expect(rows).toEqual([{ text: 'émile ж', none: null }]);
});

// Only a power cut would show this otherwise: what a killed process wrote is still in the system.
test('a commit waits for the disk', async () => {
  const db = new Kysely({ dialect: sqliteDialect(join(await scratchFolder(), 'site.db')) });
  const { rows } = await sql`select * from pragma_journal_mode, pragma_synchronous`.execute(db);
  await db.destroy();

  const FULL = 2;
  expect(rows).toEqual([{ journal_mode: 'wal', synchronous: FULL }]);
});
