// What a site holds, read without the backup's own code.
import { hash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { sql } from 'kysely';
import { parseConfig, type Settings } from '../../api/platform/config.ts';
import { openDatabase } from '../../api/platform/database/index.ts';
import { openStorage } from '../../api/platform/storage/index.ts';
import { captureLog } from './api.ts';

/** The search indexes differ by database, so searching is what compares them. */
const NOT_CONTENT = /_index($|_)|^(clean_up_pauses|last_backup)$/;

async function rowsOf(settings: Settings) {
  const db = openDatabase(parseConfig(settings), captureLog().log);
  const tables: Record<string, Record<string, unknown>[]> = {};
  try {
    for (const { name, schema = 'public' } of await db.introspection.getTables()) {
      if (schema !== 'public' || NOT_CONTENT.test(name)) continue;
      const { rows } = await sql<object>`select * from ${sql.id(name)}`.execute(db);
      const texts = rows.map((row) => JSON.stringify(row, Object.keys(row).sort()));
      tables[name] = texts.sort().map((text) => JSON.parse(text));
    }
    return tables;
  } finally {
    await db.destroy();
  }
}

export async function filesOf(settings: Settings) {
  const storage = await openStorage(parseConfig(settings));
  const files: Record<string, string> = {};
  for await (const { key } of storage.list('')) {
    files[key] = hash('sha256', await buffer(await storage.read(key)));
  }
  return files;
}

export const contentOf = async (settings: Settings) => ({
  rows: await rowsOf(settings),
  files: await filesOf(settings),
});
