// Migrations run once, on a template, and each test gets a copy.
import { randomUUID } from 'node:crypto';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';
import { parseConfig, type Settings } from '../../api/platform/config.ts';
import { openDatabase } from '../../api/platform/database/index.ts';
import { migrate } from '../../api/platform/database/migrate.ts';
import { createLog } from '../../api/platform/log.ts';
import { temporaryFolder } from './temporary-folder.ts';

const SQLITE_FILE = 'skywave.db';

export async function migrateDatabase(settings: Settings) {
  const config = parseConfig(settings);
  const db = openDatabase(config, createLog(config));
  await migrate(db).finally(() => db.destroy());
}

async function makeSqliteTemplate() {
  const folder = temporaryFolder('template');
  try {
    await migrateDatabase({ DATA_DIR: folder });
    return await readFile(join(folder, SQLITE_FILE));
  } finally {
    await rm(folder, { recursive: true });
  }
}

let sqliteTemplate: Promise<Buffer> | undefined;

export async function createSqliteDatabase(dataDir: string) {
  await writeFile(join(dataDir, SQLITE_FILE), await (sqliteTemplate ??= makeSqliteTemplate()));
}

async function runOnPostgres(connectionString: string, statement: string) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

export async function createPostgresDatabase(serverUrl: string, template = 'template1') {
  const name = `skywave_${randomUUID().replaceAll('-', '')}`;
  await runOnPostgres(serverUrl, `create database ${name} template ${template}`);
  return {
    name,
    url: Object.assign(new URL(serverUrl), { pathname: name }).href,
    drop: () => runOnPostgres(serverUrl, `drop database ${name} with (force)`),
  };
}
