import { existsSync } from 'node:fs';
import { pino } from 'pino';
import { StartError, type Config } from '../api/platform/config.ts';
import { sqlitePath } from '../api/platform/database/index.ts';
import { openPlatform, type Platform } from '../api/platform/index.ts';
import type { Log } from '../api/platform/log.ts';

/** Bare sentences on standard error, which leaves standard output to a command's result. */
export const commandLog = (level: 'info' | 'warn'): Log =>
  pino<'http'>(
    { level, customLevels: { http: 25 } },
    { write: (line) => console.error((JSON.parse(line) as { msg: string }).msg) },
  );

/** In the wrong folder, opening the data would make an empty site there. */
export function requireDatabase(config: Config) {
  if (config.databaseUrl) return;
  if (config.apiUrl) {
    throw new StartError('API_URL is set, so the data is elsewhere. Run this where the API runs.');
  }
  if (existsSync(sqlitePath(config))) return;
  throw new StartError(
    `There is no site in ${config.dataDir}. Run this in the site's folder, or with its DATA_DIR or ` +
      'DATABASE_URL. A new site is made by its first start.',
  );
}

/** Opens and migrates the data for one command. The site may be running meanwhile. */
export async function withPlatform<Result>(
  config: Config,
  log: Log,
  work: (platform: Platform) => Promise<Result>,
) {
  requireDatabase(config);
  const platform = await openPlatform(config, log);
  try {
    return await work(platform);
  } finally {
    await platform.db.destroy();
  }
}
