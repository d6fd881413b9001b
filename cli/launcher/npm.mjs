import { findNpm } from './programs.mjs';
import { run } from './run.mjs';

const CLEAN_INSTALL = [
  'ci',
  // Nothing needs an install script, and our own `prepare` would call the launcher again.
  '--ignore-scripts',
  '--include=dev',
  '--include=optional',
  '--no-audit',
  '--no-fund',
  '--loglevel=error',
  // An outer `npm install --global` or `npm pack --dry-run` passes its flags down to us.
  '--global=false',
  '--dry-run=false',
];

/**
 * Installs exactly what the lockfile in `folder` names.
 * @param {string} node
 * @param {string} folder
 * @param {string} failure
 */
export function cleanInstall(node, folder, failure) {
  return run(node, [findNpm(), ...CLEAN_INSTALL], { cwd: folder, quiet: true, failure });
}
