import { join } from 'node:path';
import { Kysely } from 'kysely';
import type { Config } from '../config.ts';
import type { Log } from '../log.ts';
import { postgresDialect } from './postgres.ts';
import type { Tables } from './schema.ts';
import { sqliteDialect } from './sqlite.ts';

/** The database, or a transaction on it. A transaction must await nothing but its own handle. */
export type Database = Kysely<Tables>;

export const sqlitePath = ({ dataDir }: Config) => join(dataDir, 'skywave.db');

export function openDatabase(config: Config, log: Log): Database {
  const dialect = config.databaseUrl
    ? postgresDialect(config.databaseUrl, log)
    : sqliteDialect(sqlitePath(config));
  return new Kysely({ dialect });
}
