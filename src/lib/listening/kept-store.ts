import { atom, onMount, type ReadableAtom } from 'nanostores';
import { $written, keyOf, type KeptName } from './device.ts';

/** A store over something that the device keeps. It follows this tab's writes and other tabs'. */
export function keptStore<Value>(name: KeptName, empty: Value, read: () => Value) {
  const store = atom(empty);
  if (import.meta.env.SSR) return store as ReadableAtom<Value>;

  onMount(store, () => {
    const refresh = () => store.set(read());
    const onStorage = ({ key }: StorageEvent) => {
      if (key === null || key === keyOf(name)) refresh();
    };
    refresh();
    addEventListener('storage', onStorage);
    addEventListener('pageshow', refresh);
    const stop = $written.listen((written) => (written.name ?? name) === name && refresh());
    return () => {
      removeEventListener('storage', onStorage);
      removeEventListener('pageshow', refresh);
      stop();
    };
  });
  return store as ReadableAtom<Value>;
}
