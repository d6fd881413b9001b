import { open } from 'node:fs/promises';
import { Problem } from '../../platform/http/problem.ts';
import { isOutage } from '../../platform/outage.ts';
import type { Platform } from '../../platform/index.ts';
import { download } from '../../platform/outbound/download.ts';
import { FetchError } from '../../platform/outbound/fetch-error.ts';
import { MB, MINUTE_MS } from '../../platform/units.ts';
import { isOwnFeed } from '../addresses.ts';
import { UnreadableError, type FeedItem, type FeedSummary, type Source } from '../reader/feed.ts';
import type { ItemEntry } from './parse-feed.ts';
import { parseFile } from './parse-file.ts';

const LIMITS = { maxBytes: 100 * MB, timeoutMs: 2 * MINUTE_MS };
const ACCEPT = 'application/rss+xml, application/atom+xml, application/xml;q=0.9, */*;q=0.8';

export interface Validators {
  etag?: string;
  lastModified?: string;
  sha256: string;
}

/** One document of a feed. Dispose of it to free its scratch file. */
export interface FeedPage extends FeedSummary, AsyncDisposable {
  /** The address asked for, or where it has moved for good. */
  url: string;
  validators: Validators;
  entries: ItemEntry[];
  readItem(entry: ItemEntry): Promise<FeedItem>;
}

/** The address is, or redirects to, a feed of this very site. */
export class OwnFeedError extends FetchError {
  readonly url: string;
  readonly isPermanent: boolean;

  constructor(url: URL, isPermanent: boolean) {
    super('This address leads to a feed of this very site.', { isLasting: true });
    this.url = url.href;
    this.isPermanent = isPermanent;
  }
}

/** Whether the error is about the outside feed or file, with a message that is fit to show. */
export const isFeedFault = (error: unknown): error is Error =>
  error instanceof FetchError ||
  error instanceof UnreadableError ||
  (error instanceof Problem && !isOutage(error));

async function openPage({ scratch }: Platform, path: string, source: Source, signal?: AbortSignal) {
  await using undo = new AsyncDisposableStack();
  const { path: itemsPath } = undo.use(scratch.file());
  const parsed = await parseFile('feed', path, [source, itemsPath], signal);
  const items = undo.use(await open(itemsPath));
  const owned = undo.move();
  return {
    ...parsed,
    async readItem({ offset, length }: ItemEntry) {
      const { buffer } = await items.read(Buffer.alloc(length), 0, length, offset);
      return JSON.parse(buffer.toString()) as FeedItem;
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}

/** Gives no page if the feed is still as `known` describes it. */
export async function fetchIfChanged(
  platform: Platform,
  address: string,
  known: Validators | undefined,
  signal?: AbortSignal,
): Promise<{ url: string; page?: FeedPage }> {
  await using file = platform.scratch.file();
  const fetched = await download(platform, address, file.path, {
    ...LIMITS,
    signal,
    headers: {
      accept: ACCEPT,
      ...(known?.etag && { 'if-none-match': known.etag }),
      ...(known?.lastModified && { 'if-modified-since': known.lastModified }),
    },
    inspect(url, isPermanent) {
      if (isOwnFeed(platform.config.siteUrl, url)) throw new OwnFeedError(url, isPermanent);
    },
  });
  const { response, sha256 } = fetched;
  const url = fetched.permanentUrl.href;
  if (known && (response.statusCode === 304 || sha256 === known.sha256)) {
    // What is known of the old address says nothing of a new one.
    return url === address ? { url } : await fetchIfChanged(platform, url, undefined, signal);
  }

  const { etag, 'last-modified': lastModified, 'content-type': type } = response.headers;
  const source = { url: fetched.url.href, contentType: type ?? null };
  const page = await openPage(platform, file.path, source, signal);
  return { url, page: { ...page, url, validators: { etag, lastModified, sha256 } } };
}

export async function fetchFeed(platform: Platform, address: string, signal?: AbortSignal) {
  const { page } = await fetchIfChanged(platform, address, undefined, signal);
  if (!page) throw new Error('A request with no conditions gave no page.');
  return page;
}
