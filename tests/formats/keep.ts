// Makes the sample data folder of this version: `npm run keep-format`.
import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { parseConfig } from '../../api/platform/config.ts';
import { createLog } from '../../api/platform/log.ts';
import { VERSION } from '../../api/platform/version.ts';
import { openBackend } from '../../cli/backend.ts';
import { fillSite, FULL_SITE_SETTINGS } from '../support/full-site.ts';
import { temporaryFolder } from '../support/temporary-folder.ts';

const kept = join(import.meta.dirname, VERSION);
if (existsSync(kept)) {
  console.error(`${kept} exists. Raise the version, or delete the folder if it is not released.`);
  process.exit(1);
}

const DATA_DIR = temporaryFolder('format');
const config = parseConfig({ ...FULL_SITE_SETTINGS, DATA_DIR, LOG_LEVEL: 'error' });

try {
  const backend = await openBackend(config, createLog(config));
  await fillSite(backend).finally(() => backend.close());

  await mkdir(kept);
  for (const name of ['media', 'secret.key']) {
    await cp(join(DATA_DIR, name), join(kept, name), { recursive: true });
  }
  const path = join(DATA_DIR, 'skywave.db');
  // Deleted rows, which name this machine, would stay in the file's free space.
  new Sqlite(path).exec('vacuum').close();
  // Each table and index takes a page, most of which is empty.
  const database = await readFile(path);
  await writeFile(join(kept, 'skywave.db.gz'), gzipSync(database));
  console.log(`Made ${kept}`);
} finally {
  await rm(DATA_DIR, { recursive: true });
}
