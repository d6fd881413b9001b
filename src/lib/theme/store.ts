import { atom } from 'nanostores';
import { save } from '../device-storage.ts';
import {
  applyTheme,
  DARK_QUERY,
  MODE_KEY,
  resolveTheme,
  savedTheme,
  SCHEME_KEY,
} from './choice.ts';

export const $theme = atom(savedTheme());

function choose(mode: unknown, scheme: unknown) {
  const theme = resolveTheme(mode, scheme);
  save(MODE_KEY, theme.mode);
  save(SCHEME_KEY, theme.scheme);
  $theme.set(theme);
}

function show() {
  const theme = $theme.get();
  applyTheme(document.documentElement, theme);
  for (const input of document.querySelectorAll<HTMLInputElement>('[data-theme-picker] input')) {
    input.checked = input.value === theme[input.name as 'mode' | 'scheme'];
  }
}

/** Keeps the page and its picker in step with the choice, the device and other tabs. */
export function startTheme() {
  $theme.subscribe(show);
  document.addEventListener('astro:after-swap', show);
  document.addEventListener('change', ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.closest('[data-theme-picker]')) return;
    const { mode, scheme } = $theme.get();
    if (target.name === 'mode') choose(target.value, scheme);
    else choose(mode, target.value);
  });
  matchMedia(DARK_QUERY).addEventListener('change', () => {
    const { mode, scheme } = $theme.get();
    $theme.set(resolveTheme(mode, scheme));
  });
  addEventListener('storage', ({ key }) => {
    if (key === MODE_KEY || key === SCHEME_KEY) $theme.set(savedTheme());
  });
}
