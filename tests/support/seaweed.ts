// A real S3-compatible store on loopback, which checks signatures as any other would.
import assert from 'node:assert';
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findOnPath, isProgram } from '../../cli/launcher/programs.mjs';
import { parseConfig } from '../../api/platform/config.ts';
import { bucketClient } from '../../api/platform/storage/bucket/client.ts';
import { freePort } from './free-port.ts';
import { temporaryFolder } from './temporary-folder.ts';

const INSTALLED = join(import.meta.dirname, '../../.cache/seaweedfs/bin/weed');
const PARTS = ['master', 'volume', 'filer', 's3'];
const PORTS = PARTS.flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
const FLAGS = [
  '-dir=.',
  '-ip=127.0.0.1',
  '-ip.bind=127.0.0.1',
  '-master.telemetry=false',
  '-master.peers=none',
  '-master.volumeSizeLimitMB=1024',
  '-volume.max=100',
  '-volume.minFreeSpace=0',
  '-filer.localSocket=filer.sock',
  '-s3',
  '-s3.config=s3.json',
  '-s3.localSocket=s3.sock',
  '-s3.port.iceberg=0',
];

// By default it makes seven volumes at once.
const ENV = { WEED_MASTER_VOLUME_GROWTH_COPY_1: '1' };

function findWeed() {
  const weed = findOnPath('weed') ?? (isProgram(INSTALLED) ? INSTALLED : undefined);
  if (weed) return weed;
  throw new Error(
    'SeaweedFS was not found. Put its `weed` on PATH, or run: ' +
      'micromamba create -y -p .cache/seaweedfs -c conda-forge seaweedfs',
  );
}

const choosePorts = async () =>
  Object.fromEntries(await Promise.all(PORTS.map(async (name) => [name, await freePort()])));

/**
 * Starts a throw-away store with one bucket. `settings` are what a site needs to use it. Each start
 * is 15 seconds of waiting, so share one in a file and start other servers meanwhile.
 */
export async function startSeaweed() {
  const weed = findWeed();
  const folder = temporaryFolder('seaweed');
  const ports = await choosePorts();
  const origin = `http://127.0.0.1:${ports['s3.port']}`;
  const [accessKey, secretKey] = [randomUUID(), randomUUID()];
  const settings = {
    S3_URL: `${origin}/skywave`,
    S3_ACCESS_KEY: accessKey,
    S3_SECRET_KEY: secretKey,
  };
  const identity = { name: 'skywave', credentials: [{ accessKey, secretKey }], actions: ['Admin'] };
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities: [identity] }));

  const { s3 } = parseConfig(settings);
  assert(s3);
  const { ask } = bucketClient(s3);
  const probe = { key: 'ready' };
  async function tryWriting() {
    await ask({ method: 'HEAD' }).catch(() => ask({ method: 'PUT' }));
    // Once it has a volume, SeaweedFS holds up writes until it has run for 15 seconds.
    for (const text of ['first', 'second']) {
      await ask({ ...probe, method: 'PUT', body: [Buffer.from(text)] });
    }
    await ask({ ...probe, method: 'DELETE' });
  }

  let kill = () => Promise.resolve();
  let signal: (name: NodeJS.Signals) => unknown;
  async function start() {
    const portFlags = Object.entries(ports).map(([name, port]) => `-${name}=${port}`);
    const server = spawn(weed, ['server', ...FLAGS, ...portFlags], { cwd: folder, env: ENV });
    const closed = new Promise((resolve) => server.on('close', resolve));
    const killNow = () => server.kill('SIGKILL');
    signal = (name) => server.kill(name);
    process.on('exit', killNow);
    kill = async () => {
      process.off('exit', killNow);
      killNow();
      await closed;
    };
    let log = '';
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (text) => (log = (log + text).slice(-4000)));
    }

    for (const deadline = Date.now() + 60_000; ; await sleep(50)) {
      try {
        return await tryWriting();
      } catch (cause) {
        if (server.exitCode === null && Date.now() < deadline) continue;
        await kill();
        throw new Error(`SeaweedFS did not start:\n${log}`, { cause });
      }
    }
  }

  async function stop() {
    await kill();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    for (const part of PARTS) {
      rmSync(`/tmp/seaweedfs-${part}-grpc-${ports[`${part}.port.grpc`]}.sock`, { force: true });
    }
  }

  await start().catch(async (error: unknown) => {
    await stop();
    throw error;
  });
  return {
    origin,
    settings,
    /** The settings of a site that has a part of the bucket to itself. */
    settingsUnder: (prefix: string) => ({ ...settings, S3_URL: `${settings.S3_URL}/${prefix}` }),
    /** Kills the store and keeps its data. */
    goAway: () => kill(),
    /** Starts it again on the same data and ports. */
    comeBack: start,
    /** Connections stay open, and get no answer. */
    freeze: () => signal('SIGSTOP'),
    thaw: () => signal('SIGCONT'),
    stop,
  };
}

export type Seaweed = Awaited<ReturnType<typeof startSeaweed>>;
