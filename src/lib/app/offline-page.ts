import { navigate } from 'astro:transitions/client';
import { canReachServer } from './navigation.ts';
import { pageCacheNames } from './saved-pages.ts';

const MAX_LISTED = 20;
const RETRY_MS = 10_000;

async function titleOf(copy: Response | undefined) {
  const [head = ''] = (await copy?.text())?.split('</title>', 1) ?? [];
  const { title } = new DOMParser().parseFromString(`${head}</title>`, 'text/html');
  const end = title.lastIndexOf(' · ');
  return end < 0 ? 'Home' : title.slice(0, end);
}

/** The newest first. */
async function savedPages() {
  const urls = new Map<string, string>();
  for (const cacheName of await pageCacheNames()) {
    for (const { url } of (await (await caches.open(cacheName)).keys()).toReversed())
      if (!urls.has(url)) urls.set(url, cacheName);
  }
  return Promise.all(
    [...urls].slice(0, MAX_LISTED).map(async ([href, cacheName]) => ({
      href,
      textContent: await titleOf(await caches.match(href, { cacheName })),
    })),
  );
}

async function listSavedPages() {
  const section = document.getElementById('saved-pages');
  if (!section || !('caches' in window)) return;
  const items = (await savedPages()).map((link) => {
    const item = document.createElement('li');
    item.append(Object.assign(document.createElement('a'), link, { dir: 'auto' }));
    return item;
  });
  section.querySelector('ul')?.replaceChildren(...items);
  section.hidden = items.length === 0;
}

/** The worker shows this page at the address that was asked for. */
const isStandingIn = () =>
  document.getElementById('saved-pages') !== null && !location.pathname.startsWith('/offline');

async function retry() {
  if (!document.hidden && isStandingIn() && (await canReachServer()) && isStandingIn())
    await navigate(location.pathname + location.search, { history: 'replace' });
}

export function startOfflinePage() {
  const list = () => void listSavedPages().catch(console.warn);
  list();
  document.addEventListener('astro:after-swap', list);
  addEventListener('online', () => void retry());
  setInterval(() => void retry(), RETRY_MS);
}
