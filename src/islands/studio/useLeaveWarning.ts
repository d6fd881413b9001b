import { useEffect, useEffectEvent } from 'react';

export function useLeaveWarning(hasUnsavedWork: () => boolean) {
  // Refusing the router's navigation makes it a full one, which the browser then asks about.
  const onLeave = useEffectEvent((event: Event) => {
    if (hasUnsavedWork()) event.preventDefault();
  });
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('beforeunload', onLeave, listening);
    document.addEventListener('astro:before-preparation', onLeave, listening);
    return () => listening.abort();
  }, []);
}
