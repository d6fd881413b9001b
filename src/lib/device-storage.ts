// Local storage may be blocked, full or hand-edited, and none of that may break a page.

export function readSaved(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function readSavedJson(key: string): unknown {
  try {
    return JSON.parse(readSaved(key) ?? 'null');
  } catch {
    return null;
  }
}

/** Null removes the key. */
export function save(key: string, value: string | null) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  } catch {
    // The choice then lasts for this visit only.
  }
}
