import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { LaunchError } from './report.mjs';

/** @param {string} file */
export function isProgram(file) {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/**
 * @param {string} name
 * @param {NodeJS.ProcessEnv} env
 */
export function findOnPath(name, env = process.env) {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  return (env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => resolve(folder, file))
    .find(isProgram);
}

/**
 * Finds npm's script rather than its command: a script runs under the Node that we choose, and
 * needs no shell on Windows.
 */
export function findNpm() {
  const command = findOnPath('npm');
  const script = [
    process.env.npm_execpath,
    command && realpathSync(command),
    join(dirname(process.execPath), 'node_modules/npm/bin/npm-cli.js'),
    join(dirname(process.execPath), '../lib/node_modules/npm/bin/npm-cli.js'),
  ].find((file) => file?.endsWith('npm-cli.js') && existsSync(file));
  if (!script) throw new LaunchError('npm was not found. Install it and try again.');
  return script;
}
