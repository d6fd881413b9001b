import { ExpirationPlugin } from 'workbox-expiration';
import { registerRoute } from 'workbox-routing';
import { CacheFirst } from 'workbox-strategies';
import { PICTURE_PATH, SCRIPT_PATH } from '../lib/app/saved-pages.ts';
import { findKeptCover } from '../lib/downloads/pieces.ts';

const DAY_SECONDS = 86_400;

/** It has room for several builds, since saved pages and open tabs name the files of their own. */
export const scripts = new CacheFirst({
  cacheName: 'scripts',
  matchOptions: { ignoreVary: true },
  plugins: [new ExpirationPlugin({ maxEntries: 500, matchOptions: { ignoreVary: true } })],
});

/** The API lets a browser keep only what anyone may see. */
const isPublic = ({ status, headers }: Response) =>
  status === 200 && /max-age=[1-9]/.test(headers.get('cache-control') ?? '');

const pictures = new CacheFirst({
  cacheName: 'pictures',
  plugins: [
    { cacheWillUpdate: ({ response }) => Promise.resolve(isPublic(response) ? response : null) },
    new ExpirationPlugin({
      maxEntries: 300,
      maxAgeSeconds: 30 * DAY_SECONDS,
      purgeOnQuotaError: true,
    }),
    // A download keeps its cover for as long as it stays.
    {
      cachedResponseWillBeUsed: async ({ request, cachedResponse }) =>
        cachedResponse ?? findKeptCover(request),
    },
  ],
});

/** Keeps the files whose address changes with their content, as pages ask for them. */
export function keepFiles() {
  const under = (folder: RegExp) => (route: { url: URL; sameOrigin: boolean }) =>
    route.sameOrigin && folder.test(route.url.pathname);
  registerRoute(under(SCRIPT_PATH), scripts);
  registerRoute(under(PICTURE_PATH), pictures);
}
