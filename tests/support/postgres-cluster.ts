import { execFileSync, spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chownSync, globSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findOnPath } from '../../cli/launcher/programs.mjs';
import { freePort } from './free-port.ts';
import { childrenOf, signal } from './processes.ts';
import { temporaryFolder } from './temporary-folder.ts';

const SETTINGS = [
  'listen_addresses=127.0.0.1',
  'unix_socket_directories=',
  'max_connections=200',
  'fsync=off',
  'synchronous_commit=off',
  'full_page_writes=off',
];

function findPrograms() {
  // Debian keeps the server's programs off PATH, in a folder for each version.
  const newestFirst = (a: string, b: string) => b.localeCompare(a, 'en', { numeric: true });
  const initdb =
    findOnPath('initdb') ?? globSync('/usr/lib/postgresql/*/bin/initdb').sort(newestFirst)[0];
  if (!initdb) {
    throw new Error('initdb was not found. Install PostgreSQL, or set TEST_DATABASE_URL.');
  }
  return { initdb, postgres: join(dirname(realpathSync(initdb)), 'postgres') };
}

/** PostgreSQL refuses to run as root. */
function findAccount() {
  if (process.getuid?.() !== 0) return undefined;
  try {
    const id = (flag: string) => Number(execFileSync('id', [flag, 'postgres'], { stdio: 'pipe' }));
    return { uid: id('-u'), gid: id('-g') };
  } catch {
    throw new Error(
      'As root, PostgreSQL needs a "postgres" user. Add one, or set TEST_DATABASE_URL.',
    );
  }
}

function untilReady(server: ChildProcessWithoutNullStreams) {
  return new Promise<void>((resolve, reject) => {
    let log = '';
    server.stderr.on('data', function read(chunk) {
      log += chunk;
      if (!log.includes('ready to accept connections')) return;
      server.stderr.off('data', read).resume();
      resolve();
    });
    server.on('error', reject);
    server.on('close', () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
  });
}

function controlServer(launch: () => ChildProcessWithoutNullStreams) {
  let server: ChildProcessWithoutNullStreams;
  let closed: Promise<unknown>;
  let frozen: number[] = [];

  function thaw() {
    for (const pid of frozen.splice(0)) signal(pid, 'SIGCONT');
  }
  return {
    async start() {
      server = launch();
      closed = new Promise((resolve) => server.on('close', resolve));
      await untilReady(server);
    },
    /** Keeps the data, so that it can start again. */
    async shutDown() {
      thaw();
      // SIGINT is the "fast" shutdown, which waits for no client.
      server.kill('SIGINT');
      await closed;
    },
    /** Connections stay open and get no answer. Each has a process of its own. Linux only. */
    freeze() {
      server.kill('SIGSTOP');
      frozen = [Number(server.pid), ...childrenOf(Number(server.pid)).map(({ pid }) => pid)];
      for (const pid of frozen) signal(pid, 'SIGSTOP');
    },
    thaw,
  };
}

/** Starts a throw-away server. It is our child and no daemon, so Ctrl-C ends it too. */
export async function startCluster() {
  const { initdb, postgres } = findPrograms();
  const account = findAccount();
  const password = randomUUID();
  const port = await freePort();

  const folder = temporaryFolder('postgres');
  const removeFolder = () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  const passwordFile = join(folder, 'password');
  writeFileSync(passwordFile, password);
  if (account) for (const path of [folder, passwordFile]) chownSync(path, account.uid, account.gid);

  try {
    const options = { cwd: folder, ...account };
    const login = ['--username=postgres', '--auth=password', `--pwfile=${passwordFile}`];
    const text = ['--encoding=UTF8', '--no-locale'];
    execFileSync(initdb, ['-D', 'data', '--no-sync', ...login, ...text], options);

    const settings = [...SETTINGS, `port=${port}`].flatMap((setting) => ['-c', setting]);
    const server = controlServer(() => spawn(postgres, ['-D', 'data', ...settings], options));
    await server.start();
    return {
      ...server,
      url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`,
      async stop() {
        await server.shutDown();
        removeFolder();
      },
    };
  } catch (error) {
    removeFolder();
    throw error;
  }
}
