import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder, writeFiles } from '../support/launcher-folder.ts';

const LAUNCHER = join(import.meta.dirname, '../../cli/launcher');

const SERVER = `
  console.log(JSON.stringify({ args: process.argv.slice(2), cwd: process.cwd() }));
  if (process.argv.includes('--tuning')) console.error(...process.execArgv, process.env.MALLOC_ARENA_MAX);
  if (process.argv.includes('--fail')) process.exit(7);
  if (process.argv.includes('--wait')) {
    for (const signal of ['SIGINT', 'SIGTERM']) {
      process.on(signal, () => {
        console.log(signal);
        setTimeout(() => process.exit(0), 400);
      });
    }
    setTimeout(() => process.exit(9), 20_000);
    console.log('waiting');
  }`;

const ASTRO = `
  const fs = require('fs');
  fs.mkdirSync('dist/site/client', { recursive: true });
  fs.writeFileSync('dist/site/client/page.js', 'play()');
  fs.writeFileSync('dist/site/client/cover.png', 'picture');`;

const TSC = `
  require('fs').cpSync('cli/main.ts', 'dist/server/cli/main.js');
  if (process.env.BUILD === 'fail') {
    console.log('main.ts is broken');
    process.exit(2);
  }
  if (process.env.BUILD === 'hang') {
    process.on('SIGTERM', () => process.exit(0));
    setTimeout(() => {}, 20_000);
    console.error('hanging');
  }`;

function withLauncher(files: Record<string, string>) {
  const root = scratchFolder(files);
  cpSync(LAUNCHER, join(root, 'cli/launcher'), { recursive: true });
  return root;
}

const checkout = () =>
  withLauncher({
    'cli/main.ts': SERVER,
    'tsconfig.build.json': '{}',
    'package-lock.json': '{ "packages": {} }',
    'node_modules/.package-lock.json': '{ "packages": {} }',
    'node_modules/astro/package.json': '{ "bin": { "astro": "astro.js" } }',
    'node_modules/astro/astro.js': ASTRO,
    'node_modules/typescript/package.json': '{ "bin": { "tsc": "tsc.js" } }',
    'node_modules/typescript/tsc.js': TSC,
  });

function launch(cwd: string, args: string[], env = {}) {
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...process.env, npm_lifecycle_event: undefined, ...env },
  });
  onTestFinished(() => void child.kill());
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (output.stdout += text));
  child.stderr.on('data', (text) => (output.stderr += text));
  return {
    child,
    printed: (text: string) =>
      vi.waitFor(() => expect(output.stdout + output.stderr).toContain(text), 15_000),
    ended: once(child, 'close').then(([code]) => ({ code, ...output })),
  };
}

const START = ['cli/launcher/main.mjs', 'start'];
const UNDER_NPM = { npm_lifecycle_event: 'start' };
const BUILDING = 'Building the site...\nBuilding the server...\n';

test('start builds once, and again when a source changes', async () => {
  const root = checkout();
  const first = await launch(root, [...START, '--lan']).ended;
  expect(first).toMatchObject({ code: 0, stderr: BUILDING });
  expect(JSON.parse(first.stdout).args).toEqual(['serve', '--lan']);

  expect((await launch(root, START).ended).stderr).toBe('');
  writeFiles(root, { 'src/pages/index.astro': 'new' });
  expect((await launch(root, START).ended).stderr).toBe(BUILDING);
  rmSync(join(root, 'dist/server'), { recursive: true });
  expect((await launch(root, START).ended).stderr).toBe(BUILDING);
});

test('the build compresses text files only', async () => {
  const root = checkout();
  await launch(root, START).ended;
  const client = join(root, 'dist/site/client');
  expect(readdirSync(client).sort()).toEqual(['cover.png', 'page.js', 'page.js.br', 'page.js.gz']);
  expect(String(brotliDecompressSync(readFileSync(join(client, 'page.js.br'))))).toBe('play()');
  expect(String(gunzipSync(readFileSync(join(client, 'page.js.gz'))))).toBe('play()');
});

test('a failed build shows why, starts nothing and does not count', async () => {
  const root = checkout();
  expect(await launch(root, START, { BUILD: 'fail' }).ended).toEqual({
    code: 2,
    stdout: '',
    stderr: `${BUILDING}main.ts is broken\nBuilding the server failed.\n`,
  });
  expect((await launch(root, START).ended).stderr).toBe(BUILDING);
});

test.each([{}, UNDER_NPM])("the server's exit code comes back, given %o", async (env) => {
  expect((await launch(checkout(), [...START, '--fail'], env).ended).code).toBe(7);
});

test("an installed package serves from the caller's folder and leaves its own alone", async () => {
  const root = withLauncher({ 'dist/server/cli/main.js': SERVER });
  const cwd = scratchFolder();
  const { stdout, stderr } = await launch(cwd, [join(root, 'cli/launcher/skywave.mjs')]).ended;
  expect(JSON.parse(stdout)).toEqual({ args: ['serve'], cwd });
  expect(stderr).toBe('');
  expect(readdirSync(root).sort()).toEqual(['cli', 'dist']);
});

test.each([
  [undefined, '2'],
  ['8', '8'],
])('memory is tuned, and MALLOC_ARENA_MAX of %s becomes %s', async (MALLOC_ARENA_MAX, arenas) => {
  const root = withLauncher({ 'dist/server/cli/main.js': SERVER });
  const args = ['cli/launcher/skywave.mjs', 'serve', '--tuning'];
  const { stderr } = await launch(root, args, { MALLOC_ARENA_MAX }).ended;
  expect(stderr).toBe(`--max-semi-space-size=16 ${arenas}\n`);
});

test('a package that npm did not build says so', async () => {
  const { code, stderr } = await launch(withLauncher({}), ['cli/launcher/skywave.mjs']).ended;
  expect(code).toBe(1);
  expect(stderr).toContain('has no build, because npm did not run its "prepare" script.');
});

test("prepare builds for a pack or a git URL, but not after a developer's install", async () => {
  async function prepare(npm_command: string, npmRoot?: string) {
    const root = checkout();
    const env = { npm_command, npm_config_local_prefix: npmRoot ?? root };
    return (await launch(root, ['cli/launcher/prepare.mjs'], env).ended).stderr;
  }
  expect(await prepare('pack')).toBe(BUILDING);
  expect(await prepare('install', scratchFolder())).toBe(BUILDING);
  expect(await prepare('install')).toBe('');
});

describe.skipIf(process.platform === 'win32')('signals', () => {
  test.each([
    ['SIGTERM', {}],
    ['SIGTERM', UNDER_NPM],
    ['SIGINT', UNDER_NPM],
  ] as const)('%s reaches the server once, given %o', async (signal, env) => {
    const { child, printed, ended } = launch(checkout(), [...START, '--wait'], env);
    await printed('waiting');
    child.kill(signal);
    const { code, stdout } = await ended;
    expect(code).toBe(0);
    expect(stdout.match(/SIG\w+/g)).toEqual([signal]);
  });

  test("the server stops when npm's shell dies without passing the signal on", async () => {
    const shell = `child_process.spawn(process.execPath, process.argv.slice(1), { stdio: 'inherit' })`;
    const args = ['--eval', shell, ...START, '--wait'];
    const { child, printed, ended } = launch(checkout(), args, UNDER_NPM);
    await printed('waiting');
    child.kill();
    expect((await ended).stdout.match(/SIG\w+/g)).toEqual(['SIGTERM']);
  });

  test('an interrupted build does not count, even if the tool exits with 0', async () => {
    const root = checkout();
    const { child, printed, ended } = launch(root, START, { BUILD: 'hang' });
    await printed('hanging');
    child.kill();
    expect(await ended).toMatchObject({ code: 143, stdout: '' });
    expect((await launch(root, START).ended).stderr).toBe(BUILDING);
  });
});
