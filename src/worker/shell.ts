import { addRoute, precache, type PrecacheEntry } from 'workbox-precaching';
import { scripts } from './files.ts';

declare const self: ServiceWorkerGlobalScope;

async function keepScript(event: ExtendableEvent, url: string) {
  const [response, stored] = scripts.handleAll({ event, request: new Request(url) });
  if (!(await response).ok) throw new Error(`${url} is missing, so the shell is incomplete.`);
  await stored;
}

/** Stores what the listener needs with no network. If any of it fails, the old worker stays. */
export function precacheShell() {
  const entries = self.__WB_MANIFEST as PrecacheEntry[];
  const isScript = ({ url }: PrecacheEntry) => url.startsWith('_astro/');

  precache(entries.filter((entry) => !isScript(entry)));
  addRoute({ ignoreURLParametersMatching: [/./] });

  // The precache would drop these at the next update, while pages of this build still need them.
  self.addEventListener('install', (event) => {
    event.waitUntil(Promise.all(entries.filter(isScript).map(({ url }) => keepScript(event, url))));
  });
}
