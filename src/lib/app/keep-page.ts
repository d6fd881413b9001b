import { isOfOtherBuild } from './navigation.ts';

/** An answer that is left unread keeps the worker busy, and so holds back its successor. */
export async function fetchWhole(url: string, signal?: AbortSignal) {
  const response = await fetch(url, { signal });
  return { headers: response.headers, body: await response.blob() };
}

/** Has the worker keep a page that is not open, with its islands' code, by asking for them. */
export async function keepPage(path: string, signal: AbortSignal) {
  const { body } = await fetchWhole(path, signal);
  const page = new DOMParser().parseFromString(await body.text(), 'text/html');
  // Another build's modules must not run beside this one's.
  if (isOfOtherBuild(page)) return;
  // Only importing a module finds the ones that it needs in turn.
  const modules = [...page.querySelectorAll('main astro-island')].flatMap((island) =>
    ['component-url', 'renderer-url'].flatMap((name) => island.getAttribute(name) ?? []),
  );
  await Promise.all(modules.map((url) => import(/* @vite-ignore */ url)));
}
