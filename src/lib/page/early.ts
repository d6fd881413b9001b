// Inlined in the head of every page, for what cannot wait for a download.
import { readSaved } from '../device-storage.ts';
import { playButtonAt, startBeforeEngine } from '../player/first-tap.ts';
import { applyTheme, savedTheme } from '../theme/choice.ts';

const root = document.documentElement;
root.dataset.scripted = '';
root.dataset.drawer = readSaved('drawer') ?? '';
applyTheme(root, savedTheme());

document.addEventListener('click', ({ target }) => {
  const button = playButtonAt(target);
  if (button) startBeforeEngine(button);
});
