import { PRIVATE_PREFIX } from './member.ts';
import { cacheNameFor, type Leaving } from './saved-pages.ts';

const isPrivate = (name = '') => name.startsWith(PRIVATE_PREFIX);

function eraseKeys() {
  for (const key of Object.keys(localStorage).filter(isPrivate)) localStorage.removeItem(key);
}

async function eraseCaches(spared: string | null) {
  const names = (await caches.keys()).filter((name) => isPrivate(name) && name !== spared);
  await Promise.all(names.map((name) => caches.delete(name)));
}

/** Whoever opens such a database closes it on `versionchange`, or this waits for the tab to end. */
async function eraseDatabases() {
  for (const { name } of await indexedDB.databases())
    if (name && isPrivate(name)) indexedDB.deleteDatabase(name);
}

/** It may still be fetching a page of theirs. */
function tellWorker(leftMemberId: string) {
  navigator.serviceWorker.controller?.postMessage({ leftMemberId } satisfies Leaving);
}

/** A store that is blocked or missing, as caches are on plain http, holds nothing to erase. */
export async function erasePrivateData(memberId: string, successor: string | null = null) {
  const stores = [
    eraseKeys,
    () => tellWorker(memberId),
    // The worker has already saved the page with which the next member arrived.
    () => eraseCaches(successor && cacheNameFor(successor)),
    eraseDatabases,
  ];
  await Promise.allSettled(stores.map((erase) => Promise.resolve().then(erase)));
}
