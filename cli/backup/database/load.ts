import { hash } from 'node:crypto';
import { sql } from 'kysely';
import { StartError } from '../../../api/platform/config.ts';
import type { Database } from '../../../api/platform/database/index.ts';
import { migrate, migrationsUpTo } from '../../../api/platform/database/migrate.ts';
import { MB } from '../../../api/platform/units.ts';
import type { Progress } from '../../progress.ts';
import { reasonOf } from '../../reasons.ts';
import type { Task } from '../task.ts';
import type { FoundTable, Row } from './engine.ts';
import { engineOf, listTables, readRows, type Rows } from './tables.ts';

const BATCH_ROWS = 250;
const BATCH_CHARACTERS = MB;

/** Summed over a table, it does not depend on the order in which a database gives rows. */
const weigh = (json: string) => BigInt(`0x${hash('sha256', json)}`);

async function loadTable(trx: Database, table: FoundTable, source: Rows, progress: Progress) {
  const batch: Row[] = [];
  let characters = 0;
  let balance = 0n;

  async function flush() {
    if (batch.length === 0) return;
    progress.advance(batch.length);
    characters = 0;
    await engineOf(trx)
      .insertRows(trx, table, batch.splice(0))
      .catch((error: unknown) => {
        throw new StartError(`A row of ${table.name} cannot be written. ${reasonOf(error)}`);
      });
  }

  for await (const row of source.read(table.name)) {
    const json = JSON.stringify(row);
    balance += weigh(json);
    characters += json.length;
    if (batch.push(row) >= BATCH_ROWS || characters >= BATCH_CHARACTERS) await flush();
  }
  await flush();

  for await (const row of readRows(trx, table)) balance -= weigh(JSON.stringify(row));
  if (balance !== 0n) throw new StartError(`The rows of ${table.name} changed on their way in.`);
}

/** Fills an empty database in the source's format, reads every row back, and then migrates it. */
export async function loadRows(db: Database, source: Rows, task: Task) {
  await migrate(db, migrationsUpTo(source.migration));
  const tables = await listTables(db);
  for (const { name, columns } of tables) {
    if (source.tables.find((table) => table.name === name)?.columns.join() !== columns.join()) {
      throw new StartError(`The table ${name} is not as migration ${source.migration} leaves it.`);
    }
  }
  let total = 0;
  for (const { name, rows } of source.tables) {
    if (tables.some((table) => table.name === name)) total += rows;
    else task.say(`The table ${name} is not Skywave's, and is left out.`);
  }

  await db.transaction().execute(async (trx) => {
    using progress = task.count('Writing rows', total);
    const resuming = await engineOf(trx).suspendRules(trx);
    // Migrations add a few rows, and the source has its own.
    for (const { name } of tables) await sql`delete from ${sql.id(name)}`.execute(trx);
    for (const table of tables) await loadTable(trx, table, source, progress);
    for (const statement of resuming) await sql.raw(statement).execute(trx);
  });
  for (const name of await migrate(db)) task.say(`Migrated the database to ${name}.`);
  return total;
}
