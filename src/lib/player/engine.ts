// Owns the audio element. Everything else reads the stores and calls these functions.
import { deviceSourceOf } from './device-source.ts';
import { audioElement } from './first-tap.ts';
import { savedPosition } from './memory.ts';
import { sourceOf } from './source.ts';
import {
  $measuredSeconds,
  $muted,
  $positionSeconds,
  $speed,
  $status,
  $track,
  $volume,
  isActive,
} from './state.ts';
import { isLive, isOutside, limitOf, type Track } from './track.ts';

const clamp = (value: number, max: number) => Math.min(Math.max(value, 0), max);

function startSound() {
  audioElement()
    .play()
    .catch((error: unknown) => {
      // Other failures reach the element's error event, where reconnecting begins.
      if (error instanceof DOMException && error.name === 'NotAllowedError') $status.set('paused');
    });
}

/** Asks for the audio anew. The element returns to the position once it knows the file. */
export function reload() {
  const track = $track.get();
  // A new address each time, or a browser may replay what it has kept of a live stream.
  audioElement().src = `${track ? sourceOf(track) : ''}${isLive(track) ? `?at=${Date.now()}` : ''}`;
  startSound();
}

function measure() {
  const audio = audioElement();
  // A host that sends no length leaves it infinite until the last byte.
  if (isOutside($track.get()) && isLoaded(audio) && audio.duration < Infinity)
    $measuredSeconds.set(audio.duration);
}

const endSeconds = () => $measuredSeconds.get() ?? limitOf($track.get());

/** A start past the end is none. With none, sound that a first tap began is not wound back. */
function startAt(seconds: number) {
  measure();
  if (seconds > 0 && seconds < endSeconds()) seek(seconds);
  else $positionSeconds.set(0);
}

/** Makes the track the current one, without loading any of it. */
export function cue(track: Track, atSeconds = savedPosition(track.id)) {
  $status.set('paused');
  $track.set(track);
  $measuredSeconds.set(null);
  startAt(atSeconds);
}

/** Call it inside the tap, or phones refuse to make sound. */
export function play() {
  const [track, audio] = [$track.get(), audioElement()];
  if (!track || isActive($status.get())) return;
  $status.set('loading');
  if (audio.getAttribute('src') !== sourceOf(track) || audio.error) reload();
  else startSound();
}

function unload() {
  audioElement().removeAttribute('src');
  audioElement().load();
}

/** A live stream is let go of, so that it costs no data and playing rejoins it at the live edge. */
export function pause() {
  audioElement().pause();
  if (isLive($track.get())) unload();
  $status.set('paused');
}

export const toggle = () => (isActive($status.get()) ? pause() : play());

const isLoaded = (audio: HTMLAudioElement) =>
  audio.readyState > 0 &&
  !audio.error &&
  // The choice among these may have changed since the sound began.
  [$track.get()?.src, $track.get()?.dataSaver?.src, deviceSourceOf($track.get()?.id)].includes(
    audio.getAttribute('src') ?? '',
  ) &&
  !isLive($track.get());

export function seek(seconds: number) {
  const audio = audioElement();
  $positionSeconds.set(clamp(seconds, endSeconds()));
  if (isLoaded(audio)) audio.currentTime = $positionSeconds.get();
}

export const skip = (seconds: number) => seek($positionSeconds.get() + seconds);

export function setVolume(volume: number) {
  $volume.set(clamp(volume, 1));
  $muted.set(false);
}

export function close() {
  pause();
  $track.set(null);
  unload();
}

export function startEngine() {
  const audio = audioElement();
  const on = (event: keyof HTMLMediaElementEventMap, listener: () => void) =>
    audio.addEventListener(event, listener);

  const catchUp = () => startAt($positionSeconds.get());
  on('durationchange', measure);
  on('loadedmetadata', catchUp);
  on('timeupdate', () => {
    if (isLoaded(audio) && !audio.seeking && !audio.ended) $positionSeconds.set(audio.currentTime);
  });
  on('playing', () => {
    if (!audio.paused) $status.set('playing');
  });
  on('waiting', () => {
    if ($status.get() === 'playing') $status.set('loading');
  });
  // Headphones being unplugged, a call, or the end. A pause caused by a drop is not a wish.
  on('pause', () => {
    const isDrop = audio.error ?? (audio.ended && isLive($track.get()));
    if (audio.paused && !isDrop && isActive($status.get())) pause();
  });
  on('ended', () => {
    if (isLive($track.get())) return;
    $status.set('paused');
    seek(0);
  });

  // The default rate is the one that survives a reload of the source.
  const applySpeed = () =>
    (audio.playbackRate = audio.defaultPlaybackRate = isLive($track.get()) ? 1 : $speed.get());
  $speed.subscribe(applySpeed);
  $track.listen(applySpeed);
  $volume.subscribe((volume) => (audio.volume = volume));
  $muted.subscribe((muted) => (audio.muted = muted));

  // Sound that the first tap started is already under way.
  if (!audio.hasAttribute('src')) return;
  catchUp();
  $status.set(audio.readyState > HTMLMediaElement.HAVE_CURRENT_DATA ? 'playing' : 'loading');
}
