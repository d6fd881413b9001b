import { clientsClaim } from 'workbox-core';

declare const self: ServiceWorkerGlobalScope;

/** A new worker still serves an old page's files, so each tab can reload in its own time. */
export function takeOverAtOnce() {
  self.addEventListener('install', () => void self.skipWaiting());
  clientsClaim();
}
