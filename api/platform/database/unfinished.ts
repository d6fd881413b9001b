// While a restore or a move fills a database, a table in it says so. No process starts on it then,
// on this machine or another.
import { sql } from 'kysely';
import { hasTable } from './dialect.ts';
import type { Database } from './index.ts';

export const UNFINISHED_TABLE = 'unfinished_copy';
const table = sql.table(UNFINISHED_TABLE);

export interface Unfinished {
  command: 'restore' | 'move';
  /** Names the place of whatever it has set aside. */
  stamp: string;
}

export async function markUnfinished(db: Database, { command, stamp }: Unfinished) {
  await sql`create table ${table} (command text not null, stamp text not null)`.execute(db);
  await sql`insert into ${table} values (${command}, ${stamp})`.execute(db);
}

export async function findUnfinished(db: Database): Promise<Unfinished | undefined> {
  if (!(await hasTable(db, UNFINISHED_TABLE))) return undefined;
  return (await sql<Unfinished>`select command, stamp from ${table}`.execute(db)).rows[0];
}

export async function markFinished(db: Database) {
  await sql`drop table ${table}`.execute(db);
}
