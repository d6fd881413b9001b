// What has changed since the page was rendered. Every island on it reads the same entries.
import { map } from 'nanostores';
import { api } from '../api/browser.ts';
import { showSnackbar } from '../page/snackbar.ts';
import { saveMark, type Mark, type MarkName } from './marks.ts';

export const $marks = map<Partial<Record<string, Mark>>>({});

const saving = new Set<string>();

const switched = ({ isOn, count }: Mark): Mark => ({ isOn: !isOn, count: count + (isOn ? -1 : 1) });

/** Shows the change at once. Taps are sent one at a time, so the last one is the one that holds. */
export async function toggleMark(name: MarkName, shown: Mark) {
  $marks.setKey(name, switched(shown));
  if (saving.has(name)) return;
  saving.add(name);
  let saved = shown;
  try {
    while ($marks.get()[name]?.isOn !== saved.isOn) saved = await saveMark(api, name, !saved.isOn);
  } catch (error) {
    showSnackbar((error as Error).message);
  }
  saving.delete(name);
  $marks.setKey(name, saved);
}

if (!import.meta.env.SSR) {
  // A new page brings newer figures than ours, except for what is still on its way.
  document.addEventListener('astro:after-swap', () =>
    $marks.set(Object.fromEntries([...saving].map((name) => [name, $marks.get()[name]]))),
  );
}
