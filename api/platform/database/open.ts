import { causeOf, codeOf } from '../cause.ts';
import { StartError, type Config } from '../config.ts';
import type { Log } from '../log.ts';
import { copyBeforeUpgrade } from './before-upgrade.ts';
import { openDatabase, sqlitePath, type Database } from './index.ts';
import { appliedMigrations, migrate, MIGRATIONS } from './migrate.ts';
import { databaseRemedy } from './remedy.ts';
import { findUnfinished } from './unfinished.ts';

export const describeDatabase = (config: Config) =>
  config.databaseUrl ? 'The database at DATABASE_URL' : `The database ${sqlitePath(config)}`;

export const isDamaged = (error: unknown) => /^SQLITE_(NOTADB|CORRUPT)/.test(codeOf(error));

export function explainFault(config: Config, error: unknown): StartError {
  if (error instanceof StartError) return error;
  const fault = codeOf(error) === 'SQLITE_NOTADB' ? 'is not a SQLite file' : 'is damaged';
  const explanation = isDamaged(error)
    ? `${fault}. Put a backup in its place with "skywave restore --force", which keeps this file.`
    : `cannot be opened: ${causeOf(error)} ${databaseRemedy(config, error) ?? ''}`.trim();
  return new StartError(`${describeDatabase(config)} ${explanation}`, { cause: error });
}

/** Changes nothing. It refuses a database that this release must not use. */
export async function checkDatabase(db: Database, config: Config) {
  const unfinished = await findUnfinished(db);
  if (unfinished) {
    throw new StartError(
      `${describeDatabase(config)} is not whole, because "skywave ${unfinished.command}" has ` +
        'not finished. Wait for it, or run it again if it was interrupted.',
    );
  }
  const applied = await appliedMigrations(db);
  const unknown = applied.findLast((name) => !(name in MIGRATIONS));
  if (unknown) {
    throw new StartError(
      `${describeDatabase(config)} belongs to a newer release of Skywave (migration ${unknown}), ` +
        'and was not changed. Install that release again, or put back a backup from before the ' +
        'upgrade with "skywave restore --force".',
    );
  }
  return { applied, pending: Object.keys(MIGRATIONS).filter((name) => !applied.includes(name)) };
}

/** Opens the database and brings it up to this release. The log tells what that took. */
export async function openMigrated(config: Config, log: Log): Promise<Database> {
  let db: Database | undefined;
  try {
    db = openDatabase(config, log);
    const { applied, pending } = await checkDatabase(db, config);
    const from = applied.at(-1);
    if (from && pending.length > 0 && !config.databaseUrl) {
      await copyBeforeUpgrade(db, from, config, log);
    }
    const to = (await migrate(db)).at(-1);
    if (to) log.info(from ? `Migrated the database from ${from} to ${to}` : 'Made the database');
    return db;
  } catch (error) {
    await db?.destroy();
    throw explainFault(config, error);
  }
}
