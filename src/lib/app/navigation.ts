// What the router needs on a poor link, and in a page that was left open across a deploy.
import type { TransitionBeforePreparationEvent } from 'astro:transitions/client';
import { showSnackbar } from '../page/snackbar.ts';
import { isRunning, reloadWhenIdle } from './busy.ts';

const PROBE_MS = 4000;

/** The router cannot be told to stay. Left waiting, it is free for the next navigation. */
const stay = () => new Promise<void>(() => undefined);

export const canReachServer = () =>
  fetch('/api/health', { signal: AbortSignal.timeout(PROBE_MS) }).then(
    ({ ok }) => ok,
    () => false,
  );

export const isOfOtherBuild = (page: Document) =>
  import.meta.env.PROD &&
  !page.querySelector(`[src="${document.documentElement.dataset.entry ?? ''}"]`);

async function afterLoading(event: TransitionBeforePreparationEvent) {
  const { formData, sourceElement, signal } = event;
  if (signal.aborted) return;
  if (event.defaultPrevented) {
    // The router would now load the address in full, which ends the sound and empties the form.
    if (await canReachServer()) return;
    sourceElement?.removeAttribute('aria-busy');
    if (event.navigationType === 'traverse') return;
    showSnackbar(formData ? 'No connection. Send it again once you are back.' : 'No connection.');
    return stay();
  }
  // With nothing to lose, the new build's page gets the new build's scripts.
  if (!formData && isOfOtherBuild(event.newDocument) && !isRunning()) event.preventDefault();
}

function checkPage() {
  if (isOfOtherBuild(document)) reloadWhenIdle();
  if (document.querySelector('meta[name=saved-copy]'))
    showSnackbar('The site is not answering. This is a saved copy.');
}

export function watchNavigation() {
  // Another build's islands bring a second router, and both would answer Back and Forward.
  let lastTraversed: unknown;
  document.addEventListener('astro:before-preparation', (event) => {
    const entry: unknown = event.navigationType === 'traverse' ? history.state : undefined;
    const load = entry && entry === lastTraversed ? stay : event.loader;
    lastTraversed = entry;
    event.loader = () => load().then(() => afterLoading(event));
  });
  checkPage();
  document.addEventListener('astro:after-swap', checkPage);
}
