import {
  cacheNameFor,
  KEEP_HEADER,
  memberCacheNames,
  pageCacheNames,
  VISITOR_HEADER,
} from '../lib/app/saved-pages.ts';

const MAX_PAGES = 100;
const GONE = [403, 404, 410];

const withoutFragment = (url: string) => url.replace(/#.*/s, '');

/** When the newest request that has been answered was sent, and whose it was. */
let latest = { askedAt: 0, visitor: '' };
const leftAt = new Map<string, number>();
let changing: Promise<unknown> = Promise.resolve();

/** One change at a time, or a copy could be written just after its cache was erased. */
function inTurn(change: () => Promise<unknown>) {
  const done = changing.then(change);
  changing = done.catch(() => undefined);
  return done;
}

/** A page that was asked for before a logout may arrive after it. */
const isOutdated = (visitor: string, askedAt: number) =>
  askedAt <= (leftAt.get(visitor) ?? 0) || (askedAt < latest.askedAt && visitor !== latest.visitor);

async function keepCopy(cacheName: string, url: string, response: Response) {
  const cache = await caches.open(cacheName);
  const headers = new Headers(response.headers);
  for (const name of ['vary', 'content-encoding', 'content-length']) headers.delete(name);
  await cache.put(url, new Response(response.body, { headers }));
  // Keys come in the order of writing.
  for (const old of (await cache.keys()).slice(0, -MAX_PAGES)) await cache.delete(old);
}

/** Brings the copies in line with the server's answer: whose they are, and what still exists. */
export const noteAnswer = (response: Response, askedAt: number) =>
  inTurn(async () => {
    const visitor = response.headers.get(VISITOR_HEADER);
    if (!visitor || isOutdated(visitor, askedAt)) return;
    latest = { askedAt: Math.max(askedAt, latest.askedAt), visitor };

    const ownName = cacheNameFor(visitor);
    for (const name of await memberCacheNames()) if (name !== ownName) await caches.delete(name);

    const url = withoutFragment(response.url);
    if (GONE.includes(response.status)) {
      for (const name of await pageCacheNames()) await (await caches.open(name)).delete(url);
    } else if (response.status === 200 && response.headers.has(KEEP_HEADER)) {
      await keepCopy(ownName, url, response);
    }
  });

/** Neither a logout nor a 401 passes through the worker, so a page tells it of them. */
export function noteLeaving(memberId: string, at: number) {
  leftAt.set(memberId, at);
  return inTurn(() => caches.delete(cacheNameFor(memberId)));
}

/** The last copy of a page, marked so that the page can say what it is. */
export async function copyOf(url: string): Promise<Response | undefined> {
  for (const cacheName of await pageCacheNames()) {
    const copy = await caches.match(withoutFragment(url), { cacheName });
    if (!copy) continue;
    const html = (await copy.text()).replace('<title>', '<meta name="saved-copy"><title>');
    return new Response(html, { headers: copy.headers });
  }
  return undefined;
}
