// Where this device keeps what is listened to: under a guest's names, or under a member's.
import { atom } from 'nanostores';
import { readSaved, readSavedJson, save } from '../device-storage.ts';

export const KEPT_NAMES = ['player', 'positions', 'queue', 'unfinished'] as const;
export type KeptName = (typeof KEPT_NAMES)[number];

/** It exists from a member's arrival until their data is erased. */
export const SYNC_KEY = 'member:sync';

export const keyOf = (name: KeptName) => (readSaved(SYNC_KEY) ? `member:${name}` : name);

/** Fires with the name of what this tab has written. */
export const $written = atom<{ name?: KeptName }>({});

/** Always read anew before a change, since another tab may have written. */
export const readKept = (name: KeptName) =>
  Object(readSavedJson(keyOf(name))) as Record<string, unknown>;

export function keep(name: KeptName, value: object | null) {
  save(keyOf(name), value && JSON.stringify(value));
  $written.set({ name });
}
