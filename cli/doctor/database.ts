import { existsSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import type { Config } from '../../api/platform/config.ts';
import { openDatabase, sqlitePath, type Database } from '../../api/platform/database/index.ts';
import { checkDatabase as checkFormat, explainFault } from '../../api/platform/database/open.ts';
import { hasKeyOnRecord, requireSiteKey } from '../../api/platform/key-check.ts';
import { commandLog } from '../with-platform.ts';
import { fault, ok, warning, type Findings } from './finding.ts';

async function valueOf(db: Database, query: string) {
  const { rows } = await sql.raw<object>(query).execute(db);
  return String(Object.values(rows[0] ?? {})[0]);
}

async function* checkSqlite(db: Database, path: string): Findings {
  yield ok(`SQLite ${await valueOf(db, 'select sqlite_version()')} opens ${path}.`);
  const verdict = await valueOf(db, 'pragma quick_check(1)');
  if (verdict !== 'ok') throw new Sqlite.SqliteError(verdict, 'SQLITE_CORRUPT');
  yield ok('Its quick check finds no damage.');
}

async function* checkPostgres(db: Database): Findings {
  const [version] = (await valueOf(db, 'show server_version')).split(' ');
  yield ok(`PostgreSQL ${version ?? ''} answers at DATABASE_URL.`);

  const encoding = await valueOf(db, 'show server_encoding');
  if (encoding !== 'UTF8') {
    const remedy = 'Make one with "createdb --encoding=UTF8 --template=template0".';
    yield fault(`The database keeps text as ${encoding}.`, remedy);
  }
  if ((await valueOf(db, "select has_schema_privilege(current_schema(), 'create')")) !== 'true') {
    const remedy = 'Make the user in DATABASE_URL the owner of the database.';
    yield fault('This user may not create tables.', remedy);
  }
}

async function checkMigrations(db: Database, config: Config) {
  const { applied, pending } = await checkFormat(db, config);
  if (applied.length === 0) return ok('It is empty, and the first start will make its tables.');
  if (pending.length === 0) return ok('No migration is pending.');
  const remedy = 'Run "skywave migrate", or let the next start do it.';
  return warning(`Migrations are pending: ${pending.join(', ')}.`, remedy);
}

async function* checkKey(db: Database, config: Config): Findings {
  if (!(await hasKeyOnRecord(db))) return;
  await requireSiteKey(db, config);
  yield ok('The secret key is the one that it was set up with.');
}

export async function* checkDatabase(config: Config): Findings {
  const path = sqlitePath(config);
  if (!config.databaseUrl && !existsSync(path)) {
    yield ok(`There is no ${path} yet. The first start will make it.`);
    return;
  }
  try {
    await using db = openDatabase(config, commandLog('warn'));
    yield* config.databaseUrl ? checkPostgres(db) : checkSqlite(db, path);
    yield await checkMigrations(db, config);
    yield* checkKey(db, config);
  } catch (error) {
    // It says what to do, in the words that a start would.
    yield fault(explainFault(config, error).message);
  }
}
