import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { openSite } from '../../../tests/support/api.ts';

test('a read that has run before still works once another process has added a column', async () => {
  const { db } = (await openSite()).platform;
  await db.connection().execute(async (connection) => {
    const read = () => connection.selectFrom('site').selectAll().limit(1).executeTakeFirst();
    await read();
    await read();
    await sql`alter table site add column added integer default 7`.execute(connection);
    expect(await read()).toMatchObject({ added: 7 });
    expect(await read()).toMatchObject({ added: 7 });
  });
});
