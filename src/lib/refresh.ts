// Keeps parts of a page current by fetching their HTML again, with no framework.
const EVERY_MS = 5000;
const FOCUSABLE = 'a, button, input';

const lastFetched = new WeakMap<Element, string>();

async function refresh(region: HTMLElement) {
  const response = await fetch(region.dataset.refresh ?? '', {
    redirect: 'error',
    signal: AbortSignal.timeout(EVERY_MS),
  });
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  const html = page.getElementById(region.id)?.innerHTML;
  if (html === undefined || html === lastFetched.get(region)) return;
  lastFetched.set(region, html);

  // Focus returns only to the same control, never to whatever now stands in its place.
  const identity = (control: Element) => control.getAttribute('data-track') ?? control.outerHTML;
  const focused =
    region.contains(document.activeElement) &&
    document.activeElement &&
    identity(document.activeElement);
  region.innerHTML = html;
  const controls = [...region.querySelectorAll<HTMLElement>(FOCUSABLE)];
  controls.find((control) => identity(control) === focused)?.focus({ preventScroll: true });
  document.dispatchEvent(new Event('skywave:refreshed'));
}

function refreshAll() {
  if (document.hidden) return;
  for (const region of document.querySelectorAll<HTMLElement>('[data-refresh]:not([data-held])')) {
    // What is shown stays until the network is back.
    refresh(region).catch(() => undefined);
  }
}

export function startRefreshing() {
  setInterval(refreshAll, EVERY_MS);
  document.addEventListener('visibilitychange', refreshAll);
}
