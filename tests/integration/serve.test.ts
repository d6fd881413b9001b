import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../support/api.ts';
import { freePort } from '../support/free-port.ts';

async function startApi(env) {
  const main = join(import.meta.dirname, '../../cli/main.ts');
  const cwd = await scratchFolder();
  const child = spawn(process.execPath, [main, '--role', 'api,worker'], {
    cwd,
    env: { FETCH_HOSTS: '127.0.0.1', ...env },
  });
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

test('the first answer comes only once the admin from the settings exists', async () => {
  const PORT = String(await freePort());
  await startApi({ PORT, ADMIN_EMAIL: 'admin@example.org', ADMIN_PASSWORD: 'a long password' });
  const ask = async () => (await fetch(`http://127.0.0.1:${PORT}/api/site`)).json();

  expect((await vi.waitFor(ask, { timeout: 25_000, interval: 1 })).needs_setup).toBe(false);
});

test('a wrong setting ends the start with a sentence and no stack trace', async () => {
  const { output, exitCode } = await startApi({ PORT: 'eighty' });
  expect(await exitCode()).toBe(1);
  expect(output()).toBe('PORT must be a port number from 0 to 65535.\n');
});
