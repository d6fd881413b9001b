// Keeps the bell's badge current. It asks with a bare fetch, since a retry would add nothing.
import type { Unread } from '../api/calls/notifications.ts';
import { badgeOf } from './badge.ts';

const EVERY_MS = 20_000;

/** Bells whose login has ended. The next page brings a new one, or none. */
const signedOut = new WeakSet<Element>();

async function update() {
  const bell = document.getElementById('bell');
  const badge = bell?.querySelector('span');
  if (document.hidden || !bell || !badge || signedOut.has(bell)) return;

  const response = await fetch('/api/notifications/unread-count', {
    signal: AbortSignal.timeout(EVERY_MS),
  });
  if (response.status === 401) {
    signedOut.add(bell);
    dispatchEvent(new Event('skywave:signed-out'));
  }
  if (!response.ok) return;
  const { text, label } = badgeOf(((await response.json()) as Unread).unread_count);
  badge.textContent = text;
  bell.setAttribute('aria-label', label);
}

export function watchBell() {
  // What is shown stays until the network is back.
  const tryUpdate = () => void update().catch(() => undefined);
  setInterval(tryUpdate, EVERY_MS);
  document.addEventListener('visibilitychange', tryUpdate);
}
