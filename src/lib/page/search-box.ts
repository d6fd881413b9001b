// A script element spares every page the bundler's helper for import().
import src from '../search/suggestions.ts?worker&url';

/** Fetches the script for suggestions when a search box is first used. */
export function loadSuggestionsOnUse() {
  // A box may have had the focus since before this ran.
  const events = ['focusin', 'input'];
  function load({ target }: Event) {
    if (!(target as Element).closest('[role=search]')) return;
    for (const name of events) removeEventListener(name, load);
    document.head.append(Object.assign(document.createElement('script'), { type: 'module', src }));
  }
  for (const name of events) addEventListener(name, load);
}
