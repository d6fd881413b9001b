import { MB } from '../api/platform/units.ts';
import { bodyOf } from '../tests/support/api-caller.ts';
import { ADMIN, startServer } from '../tests/support/server.ts';
import { feedOf, hostFeed } from './outside-feed.ts';
import { memoryMb, resetPeakMemory } from './process.ts';
import { longestHealthWaitMs, timed } from './timing.ts';

const FEEDS = [
  ...[1250, 2500, 5000, 10_000].map((count) => ({ count, topics: 4 })),
  { count: 10_000, topics: 19, bytes: 50 * MB },
];

/** Each feed gets a new server, so that none inherits another's heap. */
async function measure(feed_url: string, count: number) {
  const site = await startServer(ADMIN);
  try {
    const admin = await site.logIn(ADMIN.ADMIN_EMAIL);
    await fetch(`${site.origin}/api/health`);
    // Resets the peak, which hashing the password has raised.
    resetPeakMemory(site.pid);
    const idleMb = memoryMb(site.pid);

    const done = new AbortController();
    const [waitMs, listing] = await Promise.all([
      longestHealthWaitMs(site, done.signal),
      timed(async () => bodyOf(await admin.post('/api/podcasts', { feed_url }))).finally(() =>
        done.abort(),
      ),
    ]);
    const peakMb = memoryMb(site.pid, 'VmHWM') - idleMb;
    const { id, program } = listing.result;
    if (program.episode_count !== count)
      throw new Error(`Only ${program.episode_count} of ${count} items were listed.`);

    const refresh = await timed(async () =>
      bodyOf(await admin.post(`/api/podcasts/${id}/refresh`)),
    );
    if (refresh.result.outcome !== 'ok') throw new Error(refresh.result.message);
    return (
      `${(listing.ms / 1000).toFixed(1)} s, ${Math.round(peakMb)} MB above idle,` +
      ` longest wait ${Math.round(waitMs)} ms; unchanged refresh ${(refresh.ms / 1000).toFixed(1)} s`
    );
  } finally {
    await site.stop();
  }
}

export async function importFeeds() {
  for (const size of FEEDS) {
    const feed = feedOf(size);
    using host = await hostFeed(feed);
    const figures = await measure(host.url, size.count);
    console.log(
      `  ${size.count.toLocaleString('en')} items, ${(feed.length / MB).toFixed(1)} MB: ${figures}`,
    );
  }
}
