// What has changed since the page was rendered. Every island on it reads the same entries.
import { map } from 'nanostores';
import { api } from '../api/listener.ts';
import { ApiError } from '../api/error.ts';
import { showSnackbar } from '../page/snackbar.ts';
import { saveMark, type Mark, type MarkName } from './marks.ts';
import { keepWish, readWishes } from './wishes.ts';

const RETRY_MS = 30_000;

export const $marks = map<Partial<Record<string, Mark>>>({});

const saving = new Set<string>();
let retryTimer: number | undefined;

const switched = ({ isOn, count }: Mark): Mark => ({ isOn: !isOn, count: count + (isOn ? -1 : 1) });

const mayPass = (error: unknown) =>
  error instanceof ApiError && (error.status === 0 || error.status === 429 || error.status >= 500);

/** Taps are sent one at a time, so the last one holds. False if the wish has to wait. */
async function send(name: MarkName, before?: Mark): Promise<boolean> {
  if (saving.has(name)) return true;
  saving.add(name);
  const wanted = () => (readWishes()[name] ?? $marks.get()[name])?.isOn;
  let saved: Mark | undefined;
  try {
    for (let isOn = wanted(); isOn !== undefined && isOn !== saved?.isOn; isOn = wanted())
      saved = await saveMark(api, name, isOn);
  } catch (error) {
    if (mayPass(error) && readWishes()[name]) {
      clearTimeout(retryTimer);
      retryTimer = window.setTimeout(() => void sendWishes(), RETRY_MS);
      return false;
    }
    showSnackbar((error as Error).message);
  } finally {
    saving.delete(name);
  }
  keepWish(name, undefined);
  $marks.setKey(name, saved ?? before);
  return true;
}

/** Shows the change at once, and keeps it on the device until the server has it. */
export async function toggleMark(name: MarkName, shown: Mark) {
  $marks.setKey(name, switched(shown));
  keepWish(name, switched(shown));
  if (!(await send(name, shown)))
    showSnackbar('Saved here. It is sent once the site can be reached.');
}

export async function sendWishes() {
  for (const name of Object.keys(readWishes()) as MarkName[]) {
    if (readWishes()[name] && !(await send(name))) return;
  }
}

/** A new page brings newer figures than ours, except for what is still on its way. */
export function showOnlyWishes() {
  const sending = [...saving].map((name) => [name, $marks.get()[name]] as const);
  $marks.set({ ...Object.fromEntries(sending), ...readWishes() });
}

if (!import.meta.env.SSR) {
  showOnlyWishes();
  document.addEventListener('astro:after-swap', showOnlyWishes);
  addEventListener('online', () => void sendWishes());
}
