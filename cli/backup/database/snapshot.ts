import { sql } from 'kysely';
import type { Config } from '../../../api/platform/config.ts';
import { openDatabase, type Database } from '../../../api/platform/database/index.ts';
import { appliedMigrations } from '../../../api/platform/database/migrate.ts';
import type { Log } from '../../../api/platform/log.ts';
import { engineOf, listTables, readRows, type Rows } from './tables.ts';

async function describe(db: Database): Promise<Rows> {
  const found = await listTables(db);
  const tables = [];
  for (const { name, columns } of found) {
    const counting = sql<{ count: number }>`select count(*) as count from ${sql.id(name)}`;
    tables.push({ name, columns, rows: (await counting.execute(db)).rows[0]?.count ?? 0 });
  }
  return {
    migration: (await appliedMigrations(db)).at(-1) ?? '',
    tables,
    async *read(name) {
      const table = found.find((each) => each.name === name);
      if (table) yield* readRows(db, table);
    },
  };
}

/** Gives the database as it is at one moment, on a connection of its own, while the site writes on. */
export async function withSnapshot<Result>(
  config: Config,
  log: Log,
  use: (rows: Rows) => Promise<Result>,
) {
  const db = openDatabase(config, log);
  try {
    return await db.connection().execute(async (connection) => {
      await sql.raw(engineOf(db).beginSnapshot).execute(connection);
      return use(await describe(connection));
    });
  } finally {
    // Closing ends the transaction, which has written nothing.
    await db.destroy();
  }
}
