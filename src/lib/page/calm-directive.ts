import type { ClientDirective } from 'astro';

const RECHECK_MS = 250;

/**
 * `client:calm`: hydrates once the page has loaded and, on a slow link, a first tap on Play has had
 * its chance. Until then the island's own form does the work.
 */
const calm: ClientDirective = (load) => {
  function hydrateIfCalm() {
    if (document.readyState !== 'complete' || 'holding' in document.documentElement.dataset) {
      setTimeout(hydrateIfCalm, RECHECK_MS);
    } else void load().then((mount) => mount());
  }
  hydrateIfCalm();
};

export default calm;
