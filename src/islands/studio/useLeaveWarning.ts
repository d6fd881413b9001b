import { useEffect, useEffectEvent } from 'react';
import { holdReload } from '../../lib/app/busy.ts';

export function useLeaveWarning(hasUnsavedWork: () => boolean) {
  const wouldLoseWork = useEffectEvent(hasUnsavedWork);

  useEffect(() => holdReload(() => wouldLoseWork()), []);

  useEffect(() => {
    let hasAgreed = false;

    // Links get a question of our own, since Safari on iOS never asks about unloading.
    function onClick(event: MouseEvent) {
      const link =
        event.target instanceof Element &&
        event.target.closest('a:not([target], [download], [href^="#"])');
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !wouldLoseWork()) return;
      hasAgreed = confirm('Leave this page? What is unfinished here will be lost.');
      if (!hasAgreed) event.preventDefault();
    }

    // Refusing any other navigation of the router's makes it a full one, which the browser asks about.
    function onLeave(event: Event) {
      if (!hasAgreed && wouldLoseWork()) event.preventDefault();
    }

    const listening = new AbortController();
    document.addEventListener('click', onClick, { capture: true, signal: listening.signal });
    addEventListener('beforeunload', onLeave, listening);
    document.addEventListener('astro:before-preparation', onLeave, listening);
    return () => listening.abort();
  }, []);
}
