import { probesOf, type Probe } from './growth-probes.ts';
import { openSite, type Engine, type Site } from './site/index.ts';
import { median } from './timing.ts';

const TARGET = 2;
const ROUNDS = 5;
const REQUESTS = 4;

let visits = 0;

async function cpuMsOf(site: Site, { name, path, who }: Probe) {
  const headers = { cookie: `auth-token=${site[who].token}; XSRF-TOKEN=bench` };
  const cpuMs = site.startCpuMeter();
  for (let count = 0; count < REQUESTS; count += 1) {
    const url = site.origin + path.replace('?uncached', `?visit=${(visits += 1)}`);
    const response = await fetch(url, { headers, redirect: 'manual' });
    await response.arrayBuffer();
    if (response.status !== 200) throw new Error(`"${name}" answered ${response.status}.`);
  }
  return cpuMs() / REQUESTS;
}

/** The two sites take turns, so that a noisy moment falls on both. */
export async function growth({ engine, only }: { engine: Engine; only?: RegExp }) {
  await using usual = await openSite(engine, 'usual');
  await using tenfold = await openSite(engine, 'tenfold');
  const larger = await probesOf(tenfold);
  const pairs = (await probesOf(usual))
    .map((probe, index) => [probe, larger[index]])
    .filter(([{ name }]) => only?.test(name) ?? true);
  const measure = async ([small, large]: Probe[]) => [
    await cpuMsOf(usual, small),
    await cpuMsOf(tenfold, large),
  ];
  // Lets the code be compiled and the data be read from disk.
  for (const pair of [...pairs, ...pairs]) await measure(pair);

  console.log(`  ${'CPU ms for each request'.padEnd(34)}   usual tenfold   ratio`);
  const ratios = [];
  for (const pair of pairs) {
    const rounds = [];
    while (rounds.length < ROUNDS) rounds.push(await measure(pair));
    const [small, large] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
    ratios.push(large / small);
    const figures = [small, large, large / small].map((figure) => figure.toFixed(1).padStart(8));
    console.log(
      `  ${pair[0].name.padEnd(34)}${figures.join('')}${large > TARGET * small ? ' !' : ''}`,
    );
  }
  console.log(
    `  ${ratios.filter((ratio) => ratio <= TARGET).length} of ${ratios.length} are within ${TARGET}x.` +
      ` Median ${median(ratios).toFixed(2)}x, worst ${Math.max(...ratios).toFixed(1)}x.`,
  );
}
