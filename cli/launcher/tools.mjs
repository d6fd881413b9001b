import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './run.mjs';

/**
 * @typedef {object} Project
 * @property {string} root The folder that holds Skywave's package.json.
 * @property {string} node The Node that runs everything.
 */

const PACKAGES = {
  astro: 'astro',
  depcruise: 'dependency-cruiser',
  eslint: 'eslint',
  knip: 'knip',
  playwright: '@playwright/test',
  prettier: 'prettier',
  tsc: 'typescript',
  vitest: 'vitest',
};

/**
 * Runs a development tool by its script, since the links in `.bin` need a shell on Windows.
 * @param {Project} project
 * @param {keyof typeof PACKAGES} tool
 * @param {string[]} args
 * @param {import('./run.mjs').RunOptions} [options]
 */
export function runTool({ root, node }, tool, args, options) {
  const folder = join(root, 'node_modules', PACKAGES[tool]);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const script = join(folder, typeof bin === 'string' ? bin : bin[tool]);
  return run(node, [script, ...args], { cwd: root, ...options });
}
