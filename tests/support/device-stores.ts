// A browser's stores, for unit tests. Each lasts until its test ends.
import { onTestFinished, vi } from 'vitest';

function stub(name: string, value: object) {
  vi.stubGlobal(name, value);
  onTestFinished(() => void vi.unstubAllGlobals());
}

export function stubLocalStorage() {
  const kept = new Map<string, string>();
  stub('localStorage', {
    getItem: (key: string) => kept.get(key) ?? null,
    setItem: (key: string, value: string) => kept.set(key, value),
    removeItem: (key: string) => kept.delete(key),
  });
  return kept;
}

export function stubCaches() {
  const stores = new Map<string, Map<string, Response>>();
  stub('caches', {
    keys: async () => [...stores.keys()],
    delete: async (name: string) => stores.delete(name),
    match: async (url: string, { cacheName }) => stores.get(cacheName)?.get(url)?.clone(),
    async open(name: string) {
      const store = stores.get(name) ?? new Map<string, Response>();
      stores.set(name, store);
      return {
        keys: async () => [...store.keys()],
        delete: async (url: string) => store.delete(url),
        put: async (url: string, response: Response) => store.set(url, response),
      };
    },
  });
  return stores;
}
