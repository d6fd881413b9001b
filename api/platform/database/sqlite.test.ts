import { Kysely, sql } from 'kysely';
import { expect, test } from 'vitest';
import { sqliteDialect } from './sqlite.ts';

test('lower() knows letters beyond ASCII', async () => {
  const db = new Kysely({ dialect: sqliteDialect(':memory:') });
  const { rows } = await sql`select lower('ÉMILE Ж') as text, lower(null) as none`.execute(db);
  await db.destroy();

  expect(rows).toEqual([{ text: 'émile ж', none: null }]);
});
