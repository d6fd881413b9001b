// The embedded player: the site's engine behind plain controls. It keeps nothing on the device.
import { startReportingProgress } from '../analytics/progress.ts';
import { formatClock } from '../format.ts';
import { cue, pause, play, seek, startEngine, toggle } from '../player/engine.ts';
import { playButtonAt, takeOver, trackJsonOf } from '../player/first-tap.ts';
import { startMediaSession } from '../player/media-session.ts';
import { startReconnecting } from '../player/reconnect.ts';
import { $measuredSeconds, $positionSeconds, $status, $track, isActive } from '../player/state.ts';
import { parseStartTime } from '../player/time-link.ts';
import { isLive, type Track } from '../player/track.ts';
import { troubleOf } from '../player/troubles.ts';
import { startRefreshing } from '../refresh.ts';

const part = (id: string) => document.getElementById(id);
const playButton = () => document.querySelector<HTMLElement>('[data-track]');
const offeredTrack = (button = playButton()) =>
  button && (JSON.parse(trackJsonOf(button)) as Track);

function showState() {
  const [button, offered, track] = [playButton(), offeredTrack(), $track.get()];
  if (!button || !offered) return;
  const isCurrent = offered.id === track?.id;
  const status = isCurrent ? $status.get() : 'paused';
  button.dataset.status = status;
  button.setAttribute('aria-label', `${isActive(status) ? 'Pause' : 'Play'}: ${offered.title}`);
  const [trouble, message] = [part('trouble'), troubleOf(offered, status) ?? ''];
  if (trouble && trouble.textContent !== message) trouble.textContent = message;

  const [bar, clock] = [part('seek'), part('clock')];
  if (!isCurrent || !(bar instanceof HTMLInputElement) || !clock) return;
  const [seconds, length] = [
    $positionSeconds.get(),
    $measuredSeconds.get() ?? track.durationSeconds,
  ];
  bar.disabled = !length;
  bar.max = String(length ?? 0);
  if (!bar.matches(':active')) bar.valueAsNumber = seconds;
  bar.ariaValueText = formatClock(seconds);
  clock.textContent = formatClock(seconds) + (length ? ` / ${formatClock(length)}` : '');
}

export function startEmbed() {
  takeOver();
  const first = offeredTrack();
  if (first) cue(first, parseStartTime(new URLSearchParams(location.search).get('t')) ?? 0);
  startEngine();
  startReconnecting();
  startMediaSession();
  startRefreshing();
  // A sandboxed frame has no origin, so the API would refuse it.
  if (origin !== 'null') startReportingProgress();

  document.addEventListener('click', ({ target }) => {
    const track = offeredTrack(playButtonAt(target));
    if (!track) return;
    if (track.id === $track.get()?.id) return toggle();
    cue(track, 0);
    play();
  });
  document.addEventListener('input', ({ target }) => {
    if (target instanceof HTMLInputElement) seek(target.valueAsNumber);
  });
  for (const store of [$status, $positionSeconds, $measuredSeconds]) store.subscribe(showState);
  // A broadcast that begins must not take the controls from an episode that is playing.
  $status.listen((status) =>
    part('program')?.toggleAttribute('data-held', isActive(status) && !isLive($track.get())),
  );
  document.addEventListener('skywave:refreshed', () => {
    if (offeredTrack()?.id !== $track.get()?.id) pause();
    showState();
  });
}
