import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { bodyOf } from '../tests/support/api-caller.ts';
import { item, rss } from '../tests/support/rss.ts';
import { ADMIN, startServer } from '../tests/support/server.ts';
import { memoryMb, resetPeakMemory } from './process.ts';
import { longestHealthWaitMs, timed } from './timing.ts';

const MB = 2 ** 20;
const DAY_MS = 86_400_000;
const FEEDS = [
  ...[1250, 2500, 5000, 10_000].map((count) => ({ count, topics: 4 })),
  { count: 10_000, topics: 19, bytes: 50 * MB },
];

function notesOf(number: number, topics: number) {
  const lines = Array.from(
    { length: topics },
    (_, topic) =>
      `<li><strong>Part ${topic + 1}:</strong> what the harbour&rsquo;s pilots learned in week ${number},
      and why the charts disagree. <a href="https://example.org/${number}/${topic}?from=feed&amp;part=1">Read on</a></li>`,
  );
  return `<p>In episode ${number} we follow the tide from the café on the quay to the open sea, with
    letters from listeners and a guest who has sailed it for forty years.</p><h2>Topics</h2>
    <ul>${lines.join('')}</ul><p>Support the show at example.org/support.<br>Thank you!</p>`;
}

function feedOf({ count, topics, bytes }: { count: number; topics: number; bytes?: number }) {
  const items = Array.from({ length: count }, (_, index) => {
    const number = count - index;
    return item({
      title: `Episode ${number}`,
      date: new Date(Date.UTC(1995, 0) + number * DAY_MS).toUTCString(),
      length: 40_000_000 + number,
      tags: `<itunes:duration>41:07</itunes:duration><itunes:episode>${number}</itunes:episode>
        <description><![CDATA[${notesOf(number, topics)}]]></description>`,
    });
  });
  const feed = Buffer.from(rss({ items }));
  // Spaces at the end make up the last few bytes of an exact size.
  return Buffer.concat([feed, Buffer.alloc(Math.max(0, (bytes ?? 0) - feed.length), ' ')]);
}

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
    // With no validators, so that a refresh has to read it all again.
    const host = createServer((_, response) => response.end(feed));
    await once(host.listen(0, '127.0.0.1'), 'listening');
    try {
      const { port } = host.address() as AddressInfo;
      const figures = await measure(`http://127.0.0.1:${port}/feed.xml`, size.count);
      console.log(
        `  ${size.count.toLocaleString('en')} items, ${(feed.length / MB).toFixed(1)} MB: ${figures}`,
      );
    } finally {
      host.close().closeAllConnections();
    }
  }
}
