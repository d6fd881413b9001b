// When a member's device talks to their account.
import { ApiError } from '../api/error.ts';
import { $status, isActive } from '../player/state.ts';
import { pull, push, readLink } from './account.ts';
import { $written } from './device.ts';

const SOON_MS = 1000;
const WHILE_PLAYING_MS = 30_000;
const RETRY_MS = 30_000;
const SIGN_OUT_WAIT_MS = 2000;
/** Going from page to page reads the account at most this often. */
const BROWSING_MS = 15_000;

let timer: number | undefined;
let dueAt = Infinity;
let isBusy = false;
let needsPull = false;
let pulledAt = 0;

function syncIn(ms: number) {
  if (!readLink() || Date.now() + ms >= dueAt) return;
  clearTimeout(timer);
  dueAt = Date.now() + ms;
  timer = window.setTimeout(() => void sync(), ms);
}

function retryLater(error: unknown) {
  if (!(error instanceof ApiError)) throw error;
  // The clocks are compared again first, since a long gap may lie between.
  needsPull = true;
  syncIn(RETRY_MS);
}

async function sync() {
  dueAt = Infinity;
  if (isBusy) return syncIn(SOON_MS);
  isBusy = true;
  try {
    const isPulling = needsPull || !readLink()?.since;
    needsPull = false;
    if (isPulling) {
      pulledAt = Date.now();
      await pull();
    }
    // Edits that waited may have lost to later ones.
    if ((await push()).hadQueueEdits && isPulling) await pull();
  } catch (error) {
    retryLater(error);
  } finally {
    isBusy = false;
  }
}

export function syncNow() {
  needsPull = true;
  syncIn(0);
}

/** Signing out erases what is unsent, so it gets a moment to go first. */
function pushBeforeSigningOut(event: SubmitEvent) {
  const form = event.target as HTMLFormElement;
  if (form.getAttribute('action') !== '/logout' || !navigator.onLine) return;
  event.preventDefault();
  const waited = new Promise((resolve) => setTimeout(resolve, SIGN_OUT_WAIT_MS));
  void Promise.race([push().catch(() => undefined), waited]).then(() => form.submit());
}

export function startSyncing() {
  $written.listen(({ name }) => {
    if (name !== 'positions' && name !== 'queue') return;
    syncIn(name === 'positions' && $status.get() === 'playing' ? WHILE_PLAYING_MS : SOON_MS);
  });
  $status.listen((status, before = 'paused') => {
    if (!isActive(status)) syncIn(SOON_MS);
    else if (!isActive(before)) syncNow();
  });

  // A tab that is hidden may never run again, so this waits for nothing.
  const pushNow = () => void push().catch(retryLater);
  addEventListener('pagehide', pushNow);
  document.addEventListener('visibilitychange', () => (document.hidden ? pushNow() : syncNow()));
  document.addEventListener('submit', pushBeforeSigningOut);
  addEventListener('focus', syncNow);
  addEventListener('online', syncNow);
  document.addEventListener('astro:after-swap', () => {
    if (Date.now() - pulledAt > BROWSING_MS) syncNow();
  });
}
