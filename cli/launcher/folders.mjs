import { existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

/**
 * An installed package has the build but nothing to build it from.
 * @param {string} root
 */
export function isCheckout(root) {
  return existsSync(join(root, 'tsconfig.build.json'));
}

/**
 * An installed package may be read-only or shared, so it keeps its cache with the user.
 * @param {string} root
 */
export function cacheFolder(root, env = process.env, platform = process.platform) {
  if (isCheckout(root)) return join(root, '.cache');
  if (env.XDG_CACHE_HOME) return join(env.XDG_CACHE_HOME, 'skywave');
  if (platform === 'win32' && env.LOCALAPPDATA) return join(env.LOCALAPPDATA, 'skywave', 'Cache');
  return join(homedir(), platform === 'darwin' ? 'Library/Caches' : '.cache', 'skywave');
}

/**
 * Lists the files at or below `path` in a stable order; none if it does not exist.
 * @param {string} path
 * @returns {string[]}
 */
export function listFiles(path) {
  const entry = statSync(path, { throwIfNoEntry: false });
  if (!entry) return [];
  if (!entry.isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => listFiles(join(path, name)));
}
