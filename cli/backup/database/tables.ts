import { StartError, type Config } from '../../../api/platform/config.ts';
import { dialectOf } from '../../../api/platform/database/dialect.ts';
import type { Database } from '../../../api/platform/database/index.ts';
import { UNFINISHED_TABLE } from '../../../api/platform/database/unfinished.ts';
import type { FoundTable, Row, Table } from './engine.ts';
import { postgres } from './postgres.ts';
import { sqlite } from './sqlite.ts';

export const engineOf = (db: Database) => ({ sqlite, postgres })[dialectOf(db)];
export const engineFor = ({ databaseUrl }: Config) => (databaseUrl ? postgres : sqlite);

/** A database's content, from a site or from a backup. */
export interface Rows {
  migration: string;
  tables: (Table & { rows: number })[];
  read(table: string): AsyncIterable<Row>;
}

// These describe a database, not a site. A copy's own pause would stop clean-up in the copy,
// and its live lease would send the copy's listeners to the original.
const NOT_COPIED = [
  'kysely_migration',
  'kysely_migration_lock',
  UNFINISHED_TABLE,
  'clean_up_pauses',
  'last_backup',
  'live_lease',
];

/** Tables and columns are in order of name, so that both databases give the same. */
export async function listTables(db: Database): Promise<FoundTable[]> {
  return (await engineOf(db).listTables(db))
    .filter(({ name }) => !NOT_COPIED.includes(name))
    .map((table) => ({ ...table, columns: table.columns.toSorted() }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export async function* readRows(db: Database, table: FoundTable): AsyncGenerator<Row> {
  for await (const record of engineOf(db).readRows(db, table)) {
    yield table.columns.map((column) => {
      const value = record[column];
      if (value === null || typeof value === 'string') return value;
      if (typeof value === 'number' && Number.isFinite(value)) return value;
      throw new StartError(
        `${table.name}.${column} holds something that is neither text nor a number, so it ` +
          "cannot be copied. If the table is another program's, move it to a schema of its own.",
      );
    });
  }
}
