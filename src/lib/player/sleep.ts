// The sleep timer. The audio's own events drive it, since a locked phone may run no timers.
import { atom } from 'nanostores';
import { $stopsAtEnd } from '../listening/advance.ts';
import { indexAt } from '../follow-along/index-at.ts';
import { pause, seek } from './engine.ts';
import { audioElement } from './first-tap.ts';
import {
  $measuredSeconds,
  $positionSeconds,
  $speed,
  $status,
  $track,
  $volume,
  isActive,
} from './state.ts';
import { isLive } from './track.ts';

/** An ending fades only briefly, so that its last words are heard. */
const FADE_SECONDS = { minutes: 15, ending: 3 };
const TICK_MS = 1000;

/** The listening time that is left: infinite while the length is unknown, and null with no timer. */
export const $sleepSeconds = atom<number | null>(null);

let running: AbortController | undefined;

export function cancelSleep() {
  running?.abort();
  $sleepSeconds.set(null);
  $stopsAtEnd.set(false);
  audioElement().volume = $volume.get();
}

function fallAsleep() {
  pause();
  cancelSleep();
}

function showLeft(seconds: number, fadeSeconds: number) {
  const left = Math.max(seconds, 0);
  $sleepSeconds.set(Math.ceil(left));
  audioElement().volume = $volume.get() * Math.min(left / fadeSeconds, 1);
}

/** Replaces any running timer, and gives the signal of this one's end. */
function run(tick: () => void) {
  cancelSleep();
  const { signal } = (running = new AbortController());
  // For the times with no sound, such as a lost link.
  const interval = setInterval(tick, TICK_MS);
  const stopWatching = $track.listen((track) => track ?? cancelSleep());
  signal.addEventListener('abort', () => {
    clearInterval(interval);
    stopWatching();
  });
  audioElement().addEventListener('timeupdate', tick, { signal });
  audioElement().addEventListener(
    'ended',
    () => $stopsAtEnd.get() && !isLive($track.get()) && cancelSleep(),
    { signal },
  );
  tick();
  return signal;
}

/** A pause holds the count. The queue goes on until the fade begins. */
export function sleepInMinutes(minutes: number) {
  let leftSeconds = minutes * 60;
  let countedAt = Date.now();
  function count(wasActive: boolean) {
    if (wasActive) leftSeconds -= (Date.now() - countedAt) / 1000;
    countedAt = Date.now();
  }
  const signal = run(() => {
    count(isActive($status.get()));
    if (leftSeconds <= 0) return fallAsleep();
    $stopsAtEnd.set(leftSeconds < FADE_SECONDS.minutes);
    showLeft(leftSeconds, FADE_SECONDS.minutes);
  });
  signal.addEventListener(
    'abort',
    $status.listen((_, before = 'paused') => count(isActive(before))),
  );
}

/** Stops where the next of these chapters starts, or else at the episode's end. */
export function sleepAtEnd(chapterStarts: number[] = []) {
  const episodeId = $track.get()?.id;
  let stopSeconds: number | undefined;
  function aim() {
    const starts = $track.get()?.id === episodeId ? chapterStarts : [];
    stopSeconds = starts[indexAt(starts, $positionSeconds.get()) + 1];
  }

  aim();
  const signal = run(() => {
    if (isLive($track.get())) return cancelSleep();
    // Whoever jumps to another chapter means the end of that one.
    if ($status.get() !== 'playing' || audioElement().seeking) aim();
    const end = stopSeconds ?? $measuredSeconds.get() ?? $track.get()?.durationSeconds ?? Infinity;
    const leftSeconds = (end - $positionSeconds.get()) / $speed.get();
    $stopsAtEnd.set(true);
    // A feed may state too short a length.
    if (leftSeconds < -1 && stopSeconds === undefined) return showLeft(Infinity, 1);
    if (leftSeconds > 0 || stopSeconds === undefined)
      return showLeft(leftSeconds, FADE_SECONDS.ending);
    fallAsleep();
    seek(end);
  });
  audioElement().addEventListener('seeking', aim, { signal });
}
