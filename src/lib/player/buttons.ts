// The play buttons of static pages.
import { formatClock } from '../format.ts';
import { cue, play, seek, toggle } from './engine.ts';
import { playButtonAt, trackJsonOf } from './first-tap.ts';
import { savedPosition } from './memory.ts';
import { $positionSeconds, $status, $track, isActive } from './state.ts';
import { parseStartTime } from './time-link.ts';
import { limitOf, pageOf, type Track } from './track.ts';

const trackOfButton = (button: HTMLElement) => JSON.parse(trackJsonOf(button)) as Track;

/** Where the address asks this track to start. */
function linkedTime(track: Track): number | undefined {
  if (!location.pathname.startsWith(pageOf(track))) return undefined;
  const seconds = parseStartTime(new URLSearchParams(location.search).get('t'));
  return seconds !== undefined && seconds < limitOf(track) ? seconds : undefined;
}

/** Takes the time out of the address once used, so that a reload resumes and does not go back. */
function takeLinkedTime(track: Track): number | undefined {
  const seconds = linkedTime(track);
  if (seconds === undefined) return undefined;
  const address = new URL(location.href);
  address.searchParams.delete('t');
  history.replaceState(history.state, '', address);
  return seconds;
}

/** A timeline's button has a start of its own. */
export const startOf = (track: Track, start?: string) =>
  start ? Number(start) : takeLinkedTime(track);

function press(button: HTMLElement) {
  const track = trackOfButton(button);
  const linked = startOf(track, button.dataset.start);
  // A remembered track may be out of date: retitled, or a WAV whose MP3 now exists.
  const isOutdated =
    !isActive($status.get()) && JSON.stringify($track.get()) !== JSON.stringify(track);
  if ($track.get()?.id !== track.id || isOutdated) cue(track, linked);
  else if (linked !== undefined) seek(linked);
  else return toggle();
  play();
  showState();
}

function showState() {
  for (const button of document.querySelectorAll<HTMLElement>('[data-track]')) {
    const track = trackOfButton(button);
    const linked = linkedTime(track);
    const isCurrent = track.id === $track.get()?.id;
    const status = isCurrent && linked === undefined ? $status.get() : 'paused';
    const label = button.querySelector('[data-label]');

    let action = isActive(status) ? 'Pause' : 'Play';
    if (label && !isActive(status)) {
      const start = linked ?? (isCurrent ? $positionSeconds.get() : savedPosition(track.id));
      if (start >= 1) action = `Play from ${formatClock(start)}`;
    }
    if (label) label.textContent = action;
    button.dataset.status = status;
    button.setAttribute('aria-label', `${action}: ${track.title}`);
  }
}

export function startButtons() {
  document.addEventListener('click', ({ target }) => {
    const button = playButtonAt(target);
    if (button) press(button);
  });
  $status.subscribe(showState);
  $track.listen(showState);
  $positionSeconds.listen(() => {
    if ($status.get() === 'paused') showState();
  });
  document.addEventListener('astro:after-swap', showState);
  document.addEventListener('skywave:refreshed', showState);
}
