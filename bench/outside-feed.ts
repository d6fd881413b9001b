import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { DAY_MS } from '../api/platform/units.ts';
import { item, rss } from '../tests/support/rss.ts';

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

export function feedOf({
  count,
  topics,
  bytes,
}: {
  count: number;
  topics: number;
  bytes?: number;
}) {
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

/** With no validators, so that a refresh has to read it all again. */
export async function hostFeed(feed: Buffer) {
  const host = createServer((_, response) => response.end(feed));
  await once(host.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(host.address() as AddressInfo).port}/feed.xml`,
    [Symbol.dispose]: () => host.close().closeAllConnections(),
  };
}
