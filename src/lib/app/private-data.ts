import { PRIVATE_PREFIX } from './member.ts';

const isPrivate = (name = '') => name.startsWith(PRIVATE_PREFIX);

function eraseKeys() {
  for (const key of Object.keys(localStorage).filter(isPrivate)) localStorage.removeItem(key);
}

async function eraseCaches() {
  await Promise.all((await caches.keys()).filter(isPrivate).map((name) => caches.delete(name)));
}

/** Whoever opens such a database closes it on `versionchange`, or this waits for the tab to end. */
async function eraseDatabases() {
  for (const { name } of await indexedDB.databases())
    if (name && isPrivate(name)) indexedDB.deleteDatabase(name);
}

/** A store that is blocked or missing, as caches are on plain http, holds nothing to erase. */
export async function erasePrivateData() {
  const stores = [eraseKeys, eraseCaches, eraseDatabases];
  await Promise.allSettled(stores.map(async (erase) => erase()));
}
