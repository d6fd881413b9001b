import { $isSettled } from '../page/app-loader.ts';
import { showSnackbar } from '../page/snackbar.ts';
import { reloadWhenIdle } from './busy.ts';
import { fetchWhole } from './keep-page.ts';
import { KEEP_HEADER, PICTURE_PATH, SCRIPT_PATH } from './saved-pages.ts';

const CHECK_EVERY_MS = 60 * 60_000;

/** A phone stops the timers of an app in the background, so coming back counts too. */
function checkForUpdates(registration: ServiceWorkerRegistration) {
  let checkedAt = Date.now();
  function check() {
    checkedAt = Date.now();
    // With no network, the next check will do.
    registration.update().catch(() => undefined);
  }
  setInterval(check, CHECK_EVERY_MS);
  addEventListener('online', check);
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden && Date.now() - checkedAt > CHECK_EVERY_MS) check();
  });
}

const isKeptFile = (url: string) =>
  [SCRIPT_PATH, PICTURE_PATH].some((path) => path.test(url.replace(location.origin, '')));

/** This page came before there was a worker to keep it. Its files are still in the HTTP cache. */
async function keepThisPage() {
  // Only a public page has a canonical address, and asking for another again may use up a token.
  if (!document.querySelector('link[rel=canonical]')) return;
  if (!(await fetchWhole(location.href)).headers.has(KEEP_HEADER)) return;
  const loaded = performance.getEntriesByType('resource').map(({ name }) => name);
  const pictures = [...document.images].map(({ currentSrc }) => currentSrc);
  const files = new Set([...loaded, ...pictures].filter(isKeptFile));
  await Promise.all([...files].map((url) => fetchWhole(url)));
}

/** A worker takes over as soon as it is installed, whichever tab found it. */
function followTakeovers() {
  const { serviceWorker } = navigator;
  let isInstalled = serviceWorker.controller !== null;
  // A hard reload leaves the page without the worker that is there.
  void serviceWorker.getRegistration().then((found) => {
    isInstalled ||= found?.active?.state === 'activated';
  });
  serviceWorker.addEventListener('controllerchange', () => {
    if (isInstalled) return reloadWhenIdle();
    isInstalled = true;
    showSnackbar('Ready to work offline');
    keepThisPage().catch(() => undefined);
  });
  void serviceWorker.ready.then(checkForUpdates);
}

function registerIfSettled() {
  if (!$isSettled.get()) return;
  navigator.serviceWorker
    .register('/sw.js', { scope: '/' })
    .catch((error: unknown) => console.warn('The site cannot work offline for now.', error));
}

/** One that `npm start` left at this address would answer with that build's pages. */
async function removeWorker() {
  if (await (await navigator.serviceWorker.getRegistration())?.unregister()) location.reload();
}

export function startWorker() {
  // Browsers offer workers only on https and localhost.
  if (!('serviceWorker' in navigator)) return;
  if (import.meta.env.DEV) return void removeWorker();
  followTakeovers();
  $isSettled.subscribe(registerIfSettled);
  addEventListener('online', registerIfSettled);
}
