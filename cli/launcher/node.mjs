import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, relative } from 'node:path';
import { doOnce } from './lock.mjs';
import { installNodePackage } from './node-package.mjs';
import { findOnPath } from './programs.mjs';
import { Interrupted, LaunchError, say } from './report.mjs';
import { run } from './run.mjs';

const NODE_MAJOR = 24;

/** @param {string} version As in `v24.1.0`. */
const isNewEnough = (version) => Number.parseInt(version.slice(1), 10) >= NODE_MAJOR;

/** @param {string} node */
function works(node) {
  const { status, stdout } = spawnSync(node, ['--version'], { encoding: 'utf8' });
  return status === 0 && isNewEnough(stdout);
}

/**
 * Returns the program's path, or nothing if micromamba is missing or fails.
 * @param {string} folder
 */
async function installFromCondaForge(folder) {
  const micromamba = findOnPath('micromamba');
  if (!micromamba) return undefined;
  say(`Getting Node ${NODE_MAJOR} from conda-forge...`);
  const args = ['create', '--yes', '--quiet', '--prefix', folder, '--override-channels'];
  try {
    await run(micromamba, [...args, '--channel', 'conda-forge', `nodejs=${NODE_MAJOR}`], {
      quiet: true,
    });
    const node = join(folder, process.platform === 'win32' ? 'node.exe' : 'bin/node');
    if (works(node)) return node;
  } catch (error) {
    if (error instanceof Interrupted) throw error;
  }
  say('micromamba could not provide it.');
  return undefined;
}

/**
 * Returns the path of a Node that can run Skywave, fetching one into `cache` if ours is too old.
 * @param {string} cache
 */
export async function findNode(cache, ownVersion = process.version) {
  if (isNewEnough(ownVersion)) return process.execPath;

  const folder = join(cache, `node-${NODE_MAJOR}-${process.platform}-${process.arch}`);
  // Written last, so that an interrupted download is never used.
  const pointer = join(folder, 'program.txt');
  const cached = () => join(folder, readFileSync(pointer, 'utf8'));
  const isCached = () => existsSync(pointer) && works(cached());

  await doOnce(`${folder}.lock`, isCached, async () => {
    say(`Skywave needs Node ${NODE_MAJOR} and this is ${ownVersion}. A copy will go in ${cache}.`);
    rmSync(folder, { recursive: true, force: true });
    const node =
      (await installFromCondaForge(join(folder, 'conda'))) ??
      (await installNodePackage(join(folder, 'npm')));
    if (!works(node)) {
      throw new LaunchError(`That Node does not run here. Install Node ${NODE_MAJOR} yourself.`);
    }
    writeFileSync(pointer, relative(folder, node));
  });
  return cached();
}

/**
 * Makes `node` the one that programs get when they start Node by name.
 * @param {string} node
 */
export function putOnPath(node) {
  if (findOnPath('node') === node) return;
  process.env.PATH = [dirname(node), process.env.PATH].filter(Boolean).join(delimiter);
}
