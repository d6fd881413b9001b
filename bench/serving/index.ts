import { once } from 'node:events';
import { get } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { siteDownloads } from '../../api/analytics/index.ts';
import { openSite, type Engine, type Size } from '../site/index.ts';
import { median } from '../timing.ts';
import { serveByNginx, serveEmptyAstro } from './peers.ts';
import { runLoad, type Load } from './wrk.ts';

const ROUNDS = 3;
const SECONDS = 4;
const BROWSER = { 'Accept-Encoding': 'gzip, deflate, br' };
/** Long enough for the counter to write what it has gathered. */
const COUNTING_MS = 3500;

interface Side extends Load {
  server: { startCpuMeter(): () => number };
  /** Work that the requests cause within this time afterwards is theirs too. */
  afterMs?: number;
  warmUpSeconds?: number;
}

/** As they cross the wire, since fetch would decompress them. */
async function bytesOf(url: string, headers = {}) {
  const [response] = await once(get(url, { headers }), 'response');
  if (response.statusCode !== 200) throw new Error(`${url} answered ${response.statusCode}.`);
  return buffer(response);
}

async function cpuMsOf(side: Side, seconds: number) {
  const cpuMs = side.server.startCpuMeter();
  const answers = await runLoad(side, seconds);
  await sleep(side.afterMs ?? 0);
  return cpuMs() / answers;
}

/** The sides take turns, after a round that warms them up. Gives each one's median. */
async function compare(...sides: Side[]) {
  for (const side of sides) await cpuMsOf(side, side.warmUpSeconds ?? SECONDS);
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const round = [];
    for (const side of sides) round.push(await cpuMsOf(side, SECONDS));
    rounds.push(round);
  }
  return sides.map((_, index) => median(rounds.map((round) => round[index])));
}

const rate = (ms: number) => Math.round(1000 / ms).toLocaleString('en');
const againstNginx = ([ours, theirs]: number[], target: number) =>
  `${rate(ours)} per CPU second, nginx ${rate(theirs)}:` +
  ` ${(theirs / ours).toFixed(2)}x (target: at least ${target})`;

export async function serving(options: { engine: Engine; size: Size; only?: RegExp }) {
  await using site = await openSite(options.engine, options.size, { TRUSTED_PROXIES: 'loopback' });
  const urls = {
    page: `${site.origin}/episodes/${site.episodeId}`,
    feed: `${site.origin}/programs/${site.regularId}/feed.xml`,
    audio: site.origin + site.audioPath,
  };
  const files = {
    page: await bytesOf(urls.page, BROWSER),
    feed: await bytesOf(urls.feed, BROWSER),
    audio: await bytesOf(urls.audio),
  };
  await using nginx = await serveByNginx(files);
  const sides = (name: keyof typeof urls, load: Partial<Side>) => [
    { ...load, server: site, url: urls[name] },
    { ...load, server: nginx, url: `${nginx.origin}/${name}`, afterMs: 0 },
  ];
  const isWanted = (name: string) => options.only?.test(name) ?? true;

  for (const name of (['page', 'feed'] as const).filter(isWanted)) {
    const costs = await compare(...sides(name, { headers: BROWSER }));
    const size = `${(files[name].length / 1000).toFixed(0)} kB`;
    console.log(`  Cached ${name} of ${size}: ${againstNginx(costs, 0.15)}`);
  }

  if (isWanted('ranges')) {
    const script = ['ranges.lua', String(files.audio.length)];
    const from = (agent: string) =>
      sides('audio', { script, headers: { 'User-Agent': agent }, afterMs: COUNTING_MS });
    const before = await siteDownloads(site.db);
    const costs = await compare(...from('AntennaPod/3.7'), from('A bot')[0]);
    const counted = (await siteDownloads(site.db)) - before;
    if (counted === 0) throw new Error('No download was counted.');
    console.log(
      `  256 KiB ranges, which counted ${counted} downloads: ${againstNginx(costs, 0.25)}`,
    );
    console.log(`    For a bot, which is not counted: ${rate(costs[2])} per CPU second`);
  }

  if (isWanted('uncached')) {
    await using empty = await serveEmptyAstro();
    // V8 needs thousands of renderings before it has compiled all that a page runs.
    const load = { headers: BROWSER, script: ['uncached.lua'], warmUpSeconds: 30 };
    const [ours, theirs] = await compare(
      { ...load, server: site, url: urls.page },
      { ...load, server: empty, url: `${empty.origin}/` },
    );
    console.log(
      `  Uncached episode page: ${ours.toFixed(2)} CPU ms, an empty Astro route ${theirs.toFixed(2)}:` +
        ` ${(ours / theirs).toFixed(1)}x (target: at most 15)`,
    );
  }
}
