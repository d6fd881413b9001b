import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, sep } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { listFiles } from '../../cli/launcher/folders.mjs';
import { findNpm } from '../../cli/launcher/programs.mjs';
import { ROOT } from '../../cli/launcher/project.mjs';
import { freePort } from '../support/postgres-cluster.ts';

const INSTALL_TIMEOUT_MS = 600_000;

let folder: string;
let installed: string;
let packedFiles: string[];
let server: ChildProcess | undefined;

// A user's shell has nothing of what npm and Vitest set for this test.
const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(NODE_ENV|NODE_PATH|npm_(lifecycle|package)_.*|npm_command)$/.test(name),
  ),
);

function npm(cwd: string, ...args: string[]) {
  return promisify(execFile)(process.execPath, [findNpm(), ...args], { cwd, env: userEnv });
}

function filesOfPackage() {
  return listFiles(installed)
    .map((file) => relative(installed, file).replaceAll(sep, '/'))
    .filter((file) => !file.startsWith('node_modules/'));
}

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'skywave-package-'));
  const { stdout } = await npm(ROOT, 'pack', '--silent', '--pack-destination', folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  const flags = ['--ignore-scripts', '--prefer-offline', '--no-audit'];
  await npm(folder, 'install', ...flags, `./${stdout.trim()}`);
  installed = join(folder, 'node_modules/skywave');
  packedFiles = filesOfPackage();
}, INSTALL_TIMEOUT_MS);

afterAll(() => {
  server?.kill('SIGKILL');
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

test('the package holds the build, and no sources or tests', () => {
  expect(packedFiles).toContain('dist/server/cli/main.js');
  expect(packedFiles.filter((file) => /\.(tsx?|astro|test\.js)$/.test(file))).toEqual([]);
});

test('the package does not name the folder it was built in', () => {
  const spellings = [`${ROOT.replaceAll(sep, '/')}/`, `${JSON.stringify(ROOT).slice(1)}`];
  const naming = packedFiles.filter((file) => {
    const content = readFileSync(join(installed, file));
    return spellings.some((path) => content.includes(path));
  });
  expect(naming).toEqual([]);
});

test('installed in another folder, it serves a page and its script, and stops cleanly', async () => {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const { bin } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  server = spawn(process.execPath, [join(installed, bin.skywave)], {
    cwd: folder,
    env: { ...userEnv, DATA_DIR: join(folder, 'data'), PORT: String(port) },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const exited = once(server, 'exit');
  await vi.waitFor(async () => expect((await fetch(`${origin}/api/health`)).status).toBe(200), {
    timeout: 20_000,
    interval: 100,
  });

  const page = await fetch(origin);
  expect(page.status).toBe(200);
  const scriptPath = /\/_astro\/[^"'\s]+\.js/.exec(await page.text())?.[0];
  expect(scriptPath).toBeDefined();

  const script = await fetch(`${origin}${scriptPath}`);
  expect(script.status).toBe(200);
  expect(script.headers.get('content-type')).toContain('javascript');
  expect(await script.text()).not.toBe('');

  for (const path of ['/sw.js', '/offline', '/downloads']) {
    const { status, headers } = await fetch(origin + path);
    expect([path, status, headers.get('cache-control')]).toEqual([path, 200, 'no-cache']);
  }

  server.kill('SIGTERM');
  expect(await exited).toEqual([0, null]);
  expect(filesOfPackage()).toEqual(packedFiles);
});
