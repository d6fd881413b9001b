import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { doOnce } from './lock.mjs';
import { cleanInstall } from './npm.mjs';
import { say } from './report.mjs';

/**
 * @typedef {object} LockedPackage
 * @property {string} [version]
 * @property {string} [integrity]
 * @property {boolean} [optional]
 * @property {string[]} [os]
 * @property {string[]} [cpu]
 * @property {string[]} [libc]
 */

/**
 * @param {string} file
 * @returns {Record<string, LockedPackage> | undefined}
 */
function readPackages(file) {
  try {
    return JSON.parse(readFileSync(file, 'utf8')).packages;
  } catch {
    return undefined;
  }
}

function findLibc() {
  if (process.platform !== 'linux') return '';
  const report = /** @type {{ header: object }} */ (process.report.getReport());
  return 'glibcVersionRuntime' in report.header ? 'glibc' : 'musl';
}

/**
 * Native code is "optional" to npm, which drops it without a word when run under an older Node.
 * @param {LockedPackage} locked
 * @param {string} ownLibc
 */
function isNeededHere({ optional, os, cpu, libc }, ownLibc) {
  if (!optional) return true;
  if (!os?.includes(process.platform) || !cpu?.includes(process.arch)) return false;
  return !libc || libc.includes(ownLibc);
}

/**
 * Compares the lockfile with the record that npm writes at the end of every install, so an install
 * by hand counts and an interrupted one does not.
 * @param {string} root
 */
export function dependenciesAreCurrent(root) {
  const wanted = readPackages(join(root, 'package-lock.json'));
  const installed = readPackages(join(root, 'node_modules/.package-lock.json'));
  if (!wanted || !installed) return false;

  const ownLibc = findLibc();
  const hasAllWanted = Object.entries(wanted).every(([path, locked]) => {
    if (path === '') return true;
    const found = existsSync(join(root, path)) ? installed[path] : undefined;
    if (!found) return !isNeededHere(locked, ownLibc);
    return found.version === locked.version && found.integrity === locked.integrity;
  });
  // An extra package is harmless, unless it sits inside a wanted one and hides the right version.
  const hasNestedLeftover = Object.keys(installed).some((path) => {
    const owner = /^(.+)\/node_modules\//.exec(path)?.[1];
    return owner !== undefined && owner in wanted && !(path in wanted);
  });
  return hasAllWanted && !hasNestedLeftover;
}

/** @param {import('./tools.mjs').Project} project */
export function ensureDependencies({ root, node }) {
  return doOnce(
    join(root, '.cache/install.lock'),
    () => dependenciesAreCurrent(root),
    () => {
      say('Installing dependencies...');
      return cleanInstall(node, root, 'Installing the dependencies failed.');
    },
  );
}
