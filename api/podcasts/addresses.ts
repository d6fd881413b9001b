import { z } from '@hono/zod-openapi';
import type { Database } from '../platform/database/index.ts';
import { line } from '../platform/http/fields.ts';

/** Podcast apps hand addresses around under schemes of their own, and people leave the scheme off. */
function withScheme(typed: string): string {
  const bare = typed.replace(/^(feed|itpc|pcast|podcasts?):(\/\/)?/i, '');
  return /^[a-z][\w+.-]*:\/\//i.test(bare) ? bare : `https://${bare}`;
}

export const feedAddress = line(2000).transform((typed, context) => {
  const url = URL.parse(withScheme(typed));
  if (!url || !/^https?:$/.test(url.protocol)) {
    context.addIssue('Give the address of a feed, such as https://example.org/feed.xml');
  } else if (url.username || url.password) {
    context.addIssue('This address holds a password, and private feeds cannot be listed');
  } else {
    return Object.assign(url, { hash: '' }).href;
  }
  return z.NEVER;
});

/** The same for all spellings of one address. */
export function addressKey(address: string): string {
  const { host, pathname, search } = new URL(address);
  return (host + pathname.replace(/\/+$/, '') + search).slice(0, 2000);
}

export const isOwnFeed = (siteUrl: string, { host, pathname }: URL) =>
  host === new URL(siteUrl).host && /^\/programs\/[^/]+\/feed\.xml$/.test(pathname);

/** Whether the address names that feed of this site, whatever its scheme and query. */
export function namesFeed(address: string | null, feedUrl: string): boolean {
  const [url, feed] = [URL.parse(address ?? ''), new URL(feedUrl)];
  return url?.host === feed.host && url.pathname === feed.pathname;
}

/** The program that has, or once had, one of these addresses. */
export const findListed = (db: Database, ...addresses: string[]) =>
  db
    .selectFrom('podcast_addresses')
    .innerJoin('programs', 'programs.id', 'podcast_addresses.podcast_id')
    .select(['programs.id', 'programs.title'])
    .where('podcast_addresses.key', 'in', addresses.map(addressKey))
    .executeTakeFirst();

export async function rememberAddresses(trx: Database, podcastId: string, addresses: string[]) {
  await trx
    .insertInto('podcast_addresses')
    .values(addresses.map((address) => ({ key: addressKey(address), podcast_id: podcastId })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
