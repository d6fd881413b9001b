import { EventEmitter } from 'node:events';
import type { Config } from './config.ts';
import { createContentCache, type ContentCache } from './content-cache.ts';
import { openDataFolder } from './data-folder.ts';
import type { Database } from './database/index.ts';
import { openMigrated } from './database/open.ts';
import type { Events } from './events.ts';
import { requireSiteKey } from './key-check.ts';
import type { Log } from './log.ts';
import { createMailer, type Mailer } from './mail.ts';
import { openScratch, type Scratch } from './scratch.ts';
import { openStorage, type Storage } from './storage/index.ts';
import { trashHoldsFiles } from './trash.ts';

/** Everything outside the process's memory that a feature may use. */
export interface Platform {
  config: Config;
  log: Log;
  secret: string;
  db: Database;
  content: ContentCache;
  storage: Storage;
  scratch: Scratch;
  mailer: Mailer;
  events: Events;
}

export async function openPlatform(config: Config, log: Log): Promise<Platform> {
  await openDataFolder(config);
  const storage = await openStorage(config, log);
  // A bucket's trash takes no room on this disk.
  const scratch = await openScratch(config, async () => !config.s3 && (await trashHoldsFiles(db)));
  const db = await openMigrated(config, log);
  const secret = await requireSiteKey(db, config).catch(async (error: unknown) => {
    await db.destroy();
    throw error;
  });
  return {
    config,
    log,
    secret,
    storage,
    scratch,
    mailer: createMailer(config, log),
    events: new EventEmitter(),
    db,
    content: createContentCache(db),
  };
}
