// Decides when src/lib/app is fetched. A guest's first page does without it.
import { atom } from 'nanostores';
import src from '../app/index.ts?chunk-url';
import { readSaved, save } from '../device-storage.ts';
import { scriptLoader } from './script-loader.ts';

const VISITED_KEY = 'visited';
const CALM_MS = 500;

/** Whether this visitor has come far enough to be given the service worker. */
export const $isSettled = atom(false);

// Events that only the app can answer, and that may come before it has.
export const $failures = atom<Event[]>([]);
export const $installOffer = atom<Event | null>(null);

const fetchApp = scriptLoader(src);

/** Resolves once the app has started, or has failed to come. The next call then tries again. */
export function loadApp() {
  $isSettled.set(true);
  return fetchApp();
}

export function loadAppWhenDue() {
  const on = (type: string, listener: (event: Event) => unknown, capture = false) =>
    addEventListener(type, listener, capture);
  on('playing', loadApp, true);
  on('online', () => $isSettled.get() && fetchApp());
  on('beforeinstallprompt', (event) => {
    event.preventDefault();
    $installOffer.set(event);
    return fetchApp();
  });
  for (const type of ['error', 'unhandledrejection', 'astro:hydration-error'])
    on(type, (event) => {
      $failures.set([...$failures.get(), event]);
      return fetchApp();
    });

  // On a slow link, a first tap on Play has the link to itself. A worker needs no link for this.
  function loadIfCalm() {
    if (document.querySelector('[data-holding], [data-status=loading]'))
      setTimeout(loadIfCalm, CALM_MS);
    else void loadApp();
  }
  const isKnown = readSaved(VISITED_KEY) ?? document.querySelector('meta[name=session]');
  if ('serviceWorker' in navigator && navigator.serviceWorker.controller) void loadApp();
  else if (isKnown || matchMedia('(display-mode: standalone)').matches) loadIfCalm();
  save(VISITED_KEY, 'yes');
}
