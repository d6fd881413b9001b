import { wavFile } from '../../tests/support/audio.ts';
import { goOnAir } from '../listeners-source.ts';
import { feedOf, hostFeed } from '../outside-feed.ts';
import { memoryMb } from '../process.ts';
import { openSite, type Engine, type Size } from '../site/index.ts';
import { median, percentile } from '../timing.ts';
import { importFeed, listen, repeat, transcode } from './background.ts';
import { createBrowsing, VISITS_PER_SECOND } from './browsing.ts';

const spread = (times: number[]) =>
  `p50 ${median(times).toFixed(0)} ms, p99 ${percentile(times, 0.99).toFixed(0)} ms, of ${times.length}`;

export async function mixed({
  engine,
  size,
  minutes,
}: {
  engine: Engine;
  size: Size;
  minutes: number;
}) {
  await using site = await openSite(engine, size, { FFMPEG_PATH: 'ffmpeg' });
  using feed = await hostFeed(feedOf({ count: 2500, topics: 4 }));
  const wav = wavFile({ seconds: 300 });
  const [admin, host, listener] = await Promise.all(
    [site.admin, site.host, site.listener].map(({ email }) => site.logIn(email)),
  );
  const browse = await createBrowsing(site, listener);
  await browse(30);
  const alone = await browse(60);
  console.log(`  Pages among ${VISITS_PER_SECOND} visits a second: ${spread(alone.pageMs)}`);

  const programId = await goOnAir(host);
  const memory: number[][] = [[]];
  const sampling = setInterval(() => memory.at(-1)?.push(memoryMb(site.pid)), 1000);
  const end = new AbortController();
  async function browseOn() {
    const results = [];
    for (; results.length < minutes; memory.push([])) results.push(await browse(60));
    return results;
  }
  const [results, heard, transcodes, imports] = await Promise.all([
    browseOn().finally(() => end.abort()),
    listen(`${site.origin}/stream/${programId}`, end.signal),
    repeat(() => transcode(admin, programId, wav), end.signal),
    repeat(() => importFeed(admin, feed.url), end.signal),
  ]).finally(() => clearInterval(sampling));

  const pageMs = results.flatMap((result) => result.pageMs);
  const errors = [alone, ...results].flatMap((result) => result.errors);
  const ratio = percentile(pageMs, 0.99) / percentile(alone.pageMs, 0.99);
  const byMinute = memory.slice(0, minutes).map((samples) => Math.round(median(samples)));
  console.log(
    [
      `With a broadcast, ${transcodes} transcodes and ${imports} imports: ${spread(pageMs)}`,
      `  p99 is ${ratio.toFixed(1)}x (target: at most 3); ${errors.length} errors ${errors[0] ?? ''}`,
      `Live audio: ${heard.leastInHandMs > 0 ? 'no gap' : 'A GAP'}. At least` +
        ` ${(heard.leastInHandMs / 1000).toFixed(1)} s in hand; longest wait ${Math.round(heard.longestWaitMs)} ms`,
      `Memory, the median of each minute: ${byMinute.join(', ')} MB`,
    ]
      .map((line) => `  ${line}`)
      .join('\n'),
  );
}
