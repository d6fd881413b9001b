import { fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startIcecast } from '../tests/support/icecast.ts';
import { freePort } from '../tests/support/free-port.ts';
import { ADMIN, startServer } from '../tests/support/server.ts';
import type { Tally } from './listeners-crowd.ts';
import { broadcast, goOnAir } from './listeners-source.ts';
import { cpuMeter, memoryMb, openFileLimit } from './process.ts';
import { percentile } from './timing.ts';

const LISTENERS = 3000;
const SETTLE_MS = 5000;
const STEADY_MS = 20_000;
const PAGES_MS = 10_000;

function findObstacle() {
  if (spawnSync('icecast2', ['-v']).error) return "it needs Debian's icecast2 package";
  const files = openFileLimit();
  const needed = LISTENERS + 500;
  return files < needed && `it needs ${needed} open files, and "ulimit -n" allows ${files}`;
}

/** Fills the stream with listeners, reports on the server, and gives its CPU seconds. */
async function measure(name: string, url: string, pid?: number, whileFull?: () => Promise<string>) {
  const crowd = fork(join(import.meta.dirname, 'listeners-crowd.ts'), [url, String(LISTENERS)]);
  const reply = () => once(crowd, 'message', { signal: AbortSignal.timeout(60_000) });
  async function tally() {
    crowd.send('tally');
    return (await reply())[0] as Tally;
  }

  try {
    await reply();
    await sleep(SETTLE_MS);
    await tally();
    const cpuMs = cpuMeter(pid);
    await sleep(STEADY_MS);
    const seconds = cpuMs() / 1000;
    const { leastBytes } = await tally();
    const residentMb = memoryMb(pid);
    const more = await whileFull?.();
    const { connected, dropped } = await tally();
    console.log(
      `  ${name}: ${seconds.toFixed(2)} CPU s, ${Math.round(residentMb)} MB resident;` +
        ` ${connected} connected, ${dropped} dropped, each got at least ${Math.round(leastBytes / 1000)} kB`,
    );
    if (more) console.log(`    ${more}`);
    return seconds;
  } finally {
    crowd.kill();
  }
}

/** Runs after the CPU has been measured, because Icecast has no pages to make. */
async function timePages(urls: string[]) {
  const times: number[] = [];
  for (const end = Date.now() + PAGES_MS; Date.now() < end; await sleep(20)) {
    for (const url of urls) times.push(await timePage(url));
  }
  const at = (share: number) => percentile(times, share).toFixed(0);
  return `Pages while full: p50 ${at(0.5)} ms, p99 ${at(0.99)} ms, of ${times.length}`;
}

async function timePage(url: string) {
  const start = performance.now();
  const response = await fetch(url, { signal: AbortSignal.timeout(30_000) });
  await response.arrayBuffer();
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return performance.now() - start;
}

async function measureSkywave() {
  const site = await startServer(ADMIN);
  try {
    const id = await goOnAir(await site.addMember());
    const pages = ['/', '/live', `/programs/${id}`].map((path) => site.origin + path);
    // A page's code loads on its first visit.
    for (const url of pages) await timePage(url);
    const url = `${site.origin}/stream/${id}`;
    return await measure('Skywave', url, site.pid, () => timePages(pages));
  } finally {
    await site.stop();
  }
}

async function measureIcecast() {
  const key = { port: await freePort(), mount: '/show', password: crypto.randomUUID() };
  const icecast = await startIcecast(`<icecast>
    <listen-socket><port>${key.port}</port></listen-socket>
    <limits><clients>${LISTENERS + 100}</clients></limits>
    <authentication><source-password>${key.password}</source-password></authentication>
    <paths><logdir>.</logdir><webroot>/usr/share/icecast2/web</webroot></paths>
    <security><changeowner><user>icecast2</user><group>icecast</group></changeowner></security>
  </icecast>`);
  try {
    await broadcast(key);
    // Icecast opens the mount a moment after it has answered the source.
    await sleep(1000);
    return await measure('Icecast', icecast.origin + key.mount, icecast.pid);
  } finally {
    await icecast.stop();
  }
}

export async function listeners() {
  const obstacle = findObstacle();
  if (obstacle) {
    process.exitCode = 1;
    return console.log(`  Not run: ${obstacle}.`);
  }
  const seconds = STEADY_MS / 1000;
  console.log(`  ${LISTENERS} listeners at 128 kb/s, over ${seconds} s (${seconds * 16} kB each)`);
  const ratio = (await measureSkywave()) / (await measureIcecast());
  console.log(
    `  Skywave takes ${ratio.toFixed(2)} of Icecast's CPU (target: at most 0.75).` +
      ` Load average: ${loadavg()[0]?.toFixed(1)}`,
  );
}
