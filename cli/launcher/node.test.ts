import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { cacheFolder } from './folders.mjs';
import { installNodePackage } from './node-package.mjs';
import { findNode } from './node.mjs';
import { scratchFolder } from '../../tests/support/launcher-folder.ts';

const linkNode = (folder: string) => `
  require('fs').mkdirSync(${folder}, { recursive: true });
  require('fs').symlinkSync(process.execPath, ${folder} + '/node');`;

const MICROMAMBA = `#!${process.execPath}
  ${linkNode(`process.argv[process.argv.indexOf('--prefix') + 1] + '/bin'`)}`;
const FAILING = `#!${process.execPath}\nprocess.exit(1);`;
const NPM = `
  const [name] = Object.keys(require(process.cwd() + '/package.json').dependencies);
  ${linkNode(`'node_modules/' + name + '/bin'`)}`;

function useInstallers(programs: Record<string, string>) {
  const folder = scratchFolder({ 'npm-cli.js': FAILING, ...programs });
  vi.stubEnv('PATH', folder);
  vi.stubEnv('npm_execpath', join(folder, 'npm-cli.js'));
}

beforeEach(() => {
  vi.spyOn(console, 'error').mockReturnValue();
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test('a Node that is new enough is used as it is', async () => {
  const cache = scratchFolder();
  expect(await findNode(cache, 'v26.0.0')).toBe(process.execPath);
  expect(readdirSync(cache)).toEqual([]);
});

test('a system without a Node package is told what to do', async () => {
  await expect(installNodePackage(scratchFolder(), 'aix-ppc64')).rejects.toThrow(
    'There is no Node package for aix-ppc64. Install Node 24 and try again.',
  );
});

test('a checkout keeps its own cache, and an installed package uses the user’s', () => {
  const checkout = scratchFolder({ 'tsconfig.build.json': '{}' });
  const env = { XDG_CACHE_HOME: 'caches' };
  expect(cacheFolder(checkout, env)).toBe(join(checkout, '.cache'));
  expect(cacheFolder(scratchFolder(), env)).toBe(join('caches', 'skywave'));
});

// The stand-ins for the installers are scripts, which Windows cannot run as programs.
describe.skipIf(process.platform === 'win32')('under Node 20', () => {
  test('Node comes from conda-forge, once', async () => {
    const cache = scratchFolder();
    useInstallers({ micromamba: MICROMAMBA, 'npm-cli.js': NPM });
    const node = await findNode(cache, 'v20.0.0');
    expect(node).toMatch(/conda\/bin\/node$/);

    useInstallers({});
    expect(await findNode(cache, 'v20.0.0')).toBe(node);
  });

  test.each([
    ['is missing', {}],
    ['fails', { micromamba: FAILING }],
  ])('Node comes from npm, saying so, when micromamba %s', async (_, programs) => {
    useInstallers({ ...programs, 'npm-cli.js': NPM });
    expect(await findNode(scratchFolder(), 'v20.0.0')).toMatch(/node_modules\/node-.+\/bin\/node$/);
    expect(console.error).toHaveBeenCalledWith(expect.stringContaining('a third party publishes'));
  });

  test('a failed or damaged download is made again', async () => {
    const cache = scratchFolder();
    useInstallers({});
    await expect(findNode(cache, 'v20.0.0')).rejects.toThrow('Could not get Node 24.');

    useInstallers({ micromamba: MICROMAMBA });
    rmSync(await findNode(cache, 'v20.0.0'));

    useInstallers({ 'npm-cli.js': NPM });
    expect(await findNode(cache, 'v20.0.0')).toContain('node_modules');
  });
});
