// Debian's Icecast and real encoders, as processes of their own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { until } from './server.ts';

export async function startProgram(command: string, args: string[]) {
  const child = spawn(command, args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    // ezstream reads titles in the locale's encoding.
    env: { PATH: process.env.PATH, LC_ALL: 'C.UTF-8' },
  });
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const ended = new Promise<number | null>((resolve) => child.once('close', resolve));
  await once(child, 'spawn').catch((cause: unknown) => {
    throw new Error(`This needs ${command}: install Debian's package of that name.`, { cause });
  });
  return {
    child,
    ended,
    errors: () => errors,
    async stop() {
      child.kill('SIGKILL');
      await ended;
    },
  };
}

/** Runs the configuration as it is, but on loopback and with a log folder of its own. */
export async function startIcecast(configuration: string) {
  const folder = mkdtempSync(join(tmpdir(), 'skywave-icecast-'));
  const removeFolder = () => rmSync(folder, { recursive: true, force: true });
  // Started by root, Icecast becomes another user before it opens its logs.
  chmodSync(folder, 0o733);
  const path = join(folder, 'icecast.xml');
  writeFileSync(
    path,
    configuration
      .replace('<listen-socket>', '$&<bind-address>127.0.0.1</bind-address>')
      .replace(/(?<=<logdir>)[^<]+/, folder),
  );

  const port = Number(/<port>(\d+)/.exec(configuration)?.[1]);
  const origin = `http://127.0.0.1:${port}`;
  const status = async () => (await (await fetch(`${origin}/status-json.xsl`)).json()).icestats;
  let program: Awaited<ReturnType<typeof startProgram>> | undefined;
  const stop = async () => {
    await program?.stop();
    removeFolder();
  };

  try {
    const { child, errors } = (program = await startProgram('icecast2', ['-c', path]));
    await until('Icecast to start', () => {
      if (child.exitCode !== null) throw new Error(`Icecast ended:\n${errors()}`);
      return status().catch(() => undefined);
    });
    return { origin, port, pid: child.pid, status, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
