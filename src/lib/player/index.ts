import { startButtons, startOf } from './buttons.ts';
import { cue, startEngine } from './engine.ts';
import { takeOver } from './first-tap.ts';
import { startKeyboard } from './keyboard.ts';
import { startMediaSession } from './media-session.ts';
import { recall, startRemembering } from './memory.ts';
import { startReconnecting } from './reconnect.ts';
import { $status, $track } from './state.ts';
import type { Track } from './track.ts';

/** After this long with no sound, the listener needs the controls more than the bandwidth. */
const OVERDUE_MS = 4000;

/** Makes room for the player and lets its island load, unless a first sound is still on its way. */
function revealPlayer({ isOverdue = false } = {}) {
  const { dataset } = document.documentElement;
  if (!$track.get()) delete dataset.player;
  else if (isOverdue || !['loading', 'reconnecting'].includes($status.get())) {
    dataset.player = '';
    dispatchEvent(new Event('skywave:player'));
  }
}

export function startPlayer() {
  const remembered = recall();
  const { tapped, start } = takeOver();
  if (tapped) {
    const track = JSON.parse(tapped) as Track;
    cue(track, startOf(track, start));
  } else if (remembered) cue(remembered);

  startEngine();
  startRemembering();
  startReconnecting();
  startButtons();
  startKeyboard();
  startMediaSession();

  // A tap cues and plays in one go, so the state is read only once both have happened.
  $track.subscribe(() => queueMicrotask(revealPlayer));
  $status.listen(() => queueMicrotask(revealPlayer));
  $status.subscribe((status) => {
    if (status === 'loading')
      setTimeout(
        () => $status.get() === 'loading' && revealPlayer({ isOverdue: true }),
        OVERDUE_MS,
      );
  });
}
