import { useEffect, useState } from 'react';

export interface Loaded<Value> {
  value?: Value;
  hasFailed?: boolean;
}

/** Fetches what belongs to the key, and again on regaining the network. Audio plays without it. */
export function useLoaded<Value>(
  key: string | null | undefined,
  load: (key: string) => Promise<Value>,
): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value> & { key: string }>();

  useEffect(() => {
    if (!key) return undefined;
    const stop = new AbortController();
    const { signal } = stop;
    const attempt = () =>
      void load(key).then(
        (value) => signal.aborted || setLoaded({ key, value }),
        () => {
          if (signal.aborted) return;
          setLoaded({ key, hasFailed: true });
          addEventListener('online', attempt, { once: true, signal });
        },
      );
    attempt();
    return () => stop.abort();
  }, [key, load]);

  return loaded && loaded.key === key ? loaded : {};
}
