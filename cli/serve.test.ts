import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parseConfig } from '../api/platform/config.ts';
import { scratchFolder } from '../tests/support/api.ts';
import { freePort } from '../tests/support/postgres-cluster.ts';
import { chooseRoles } from './serve.ts';

const alone = parseConfig({});
const withApiUrl = parseConfig({ API_URL: 'http://127.0.0.1:4000' });

test('a process does everything, or with API_URL only the pages, unless told', () => {
  expect(chooseRoles(undefined, alone)).toEqual(['web', 'api', 'worker', 'live']);
  expect(chooseRoles(undefined, withApiUrl)).toEqual(['web']);
  expect(chooseRoles('worker, api,api', alone)).toEqual(['api', 'worker']);
});

test.each([
  ['api,wroker', '--role takes any of web, api, worker, live, joined by commas.'],
  ['', '--role takes any of web, api, worker, live, joined by commas.'],
  ['web,worker', 'The web role needs the api role beside it, or API_URL.'],
])('--role "%s" is refused with the reason', (asked, message) => {
  expect(() => chooseRoles(asked, alone)).toThrow(message);
});

async function startApi(env) {
  const main = join(import.meta.dirname, 'main.ts');
  const cwd = await scratchFolder();
  const child = spawn(process.execPath, [main, '--role', 'api,worker'], { cwd, env });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await closed;
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  return { child, output: () => output, exitCode: async () => (await closed)[0] };
}

test('an operator starts the API, gets a set-up link, and stops it cleanly', async () => {
  const PORT = String(await freePort());
  const { child, output, exitCode } = await startApi({ PORT });
  await expect.poll(output, { timeout: 25_000 }).toContain(`http://localhost:${PORT}/setup?token=`);

  expect((await fetch(`http://127.0.0.1:${PORT}/api/health`)).status).toBe(200);
  child.kill('SIGTERM');
  expect(await exitCode()).toBe(0);
  const logged = output()
    .match(/^\{.*/gm)
    .map((line) => JSON.parse(line));
  expect(logged).toContainEqual(expect.objectContaining({ path: '/api/health', status: 200 }));
});

test('a wrong setting ends the start with a sentence and no stack trace', async () => {
  const { output, exitCode } = await startApi({ PORT: 'eighty' });
  expect(await exitCode()).toBe(1);
  expect(output()).toBe('PORT must be a port number from 0 to 65535.\n');
});
