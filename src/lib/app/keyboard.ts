import { setVolume, skip, toggle } from '../player/engine.ts';
import { $speed, $track, $volume, SKIP_SECONDS, SPEEDS } from '../player/state.ts';

const stepSpeed = (step: number) =>
  $speed.set(SPEEDS[SPEEDS.indexOf($speed.get()) + step] ?? $speed.get());

// No plain letters: speech input and screen readers would set them off (WCAG 2.1.4).
const SHORTCUTS: Partial<Record<string, () => void>> = {
  ' ': toggle,
  ArrowLeft: () => skip(-SKIP_SECONDS.back),
  ArrowRight: () => skip(SKIP_SECONDS.forward),
  'Shift+ArrowLeft': () => stepSpeed(-1),
  'Shift+ArrowRight': () => stepSpeed(1),
  'Shift+ArrowDown': () => setVolume($volume.get() - 0.1),
  'Shift+ArrowUp': () => setVolume($volume.get() + 0.1),
};

function belongsToPage({ target, key, shiftKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest('input, textarea, select, form, [role=dialog]')) return true;
  if (key === ' ') return target.closest('button, summary') !== null;
  return shiftKey && getSelection()?.isCollapsed === false;
}

export function startKeyboard() {
  document.addEventListener('keydown', (event) => {
    const action = SHORTCUTS[(event.shiftKey ? 'Shift+' : '') + event.key];
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (!action || isTaken || !$track.get() || belongsToPage(event)) return;
    event.preventDefault();
    action();
  });
}
