import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { openSite, scratchFolder } from '../../../tests/support/api.ts';

// Both databases get the same statements, and SQLite is the easier one to ask.
const openOnSqlite = async () =>
  openSite({ SITE_URL: 'https://radio.example.org', DATA_DIR: await scratchFolder() });

test('every foreign key leads an index, so that no deletion scans a table', async () => {
  const { db } = await openOnSqlite();

  const { rows } = await sql`
    select t.name || '.' || k."from" as name
    from sqlite_schema t, pragma_foreign_key_list(t.name) k
    where t.type = 'table' and not exists (
      select 1 from pragma_index_list(t.name) i, pragma_index_info(i.name) c
      where c.seqno = 0 and c.name = k."from"
    )`.execute(db);

  // That table has one row.
  expect(rows).toEqual([{ name: 'station.fallback_program_id' }]);
});
