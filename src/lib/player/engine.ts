// Owns the audio element. Everything else reads the stores and calls these functions.
import { audioElement } from './first-tap.ts';
import { savedPosition } from './memory.ts';
import { $muted, $positionSeconds, $speed, $status, $track, $volume, isActive } from './state.ts';
import type { Track } from './track.ts';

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
  audioElement().src = $track.get()?.src ?? '';
  startSound();
}

/** Makes the track the current one, without loading any of it. */
export function cue(track: Track, atSeconds = savedPosition(track.id)) {
  $status.set('paused');
  $track.set(track);
  $positionSeconds.set(atSeconds < track.durationSeconds ? atSeconds : 0);
}

/** Call it inside the tap, or phones refuse to make sound. */
export function play() {
  const [track, audio] = [$track.get(), audioElement()];
  if (!track || isActive($status.get())) return;
  $status.set('loading');
  if (audio.getAttribute('src') !== track.src || audio.error) reload();
  else startSound();
}

export function pause() {
  audioElement().pause();
  $status.set('paused');
}

export const toggle = () => (isActive($status.get()) ? pause() : play());

const isLoaded = (audio: HTMLAudioElement) =>
  audio.readyState > 0 && !audio.error && audio.getAttribute('src') === $track.get()?.src;

export function seek(seconds: number) {
  const audio = audioElement();
  $positionSeconds.set(clamp(seconds, $track.get()?.durationSeconds ?? 0));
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
  audioElement().removeAttribute('src');
  audioElement().load();
}

export function startEngine() {
  const audio = audioElement();
  const on = (event: keyof HTMLMediaElementEventMap, listener: () => void) =>
    audio.addEventListener(event, listener);

  function catchUp() {
    if (isLoaded(audio) && $positionSeconds.get() > 0) audio.currentTime = $positionSeconds.get();
  }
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
  // Headphones being unplugged, a call, or the end. A pause caused by an error is not a wish.
  on('pause', () => {
    if (audio.paused && !audio.error && $status.get() !== 'failed') $status.set('paused');
  });
  on('ended', () => {
    $status.set('paused');
    seek(0);
  });

  // The default rate is the one that survives a reload of the source.
  $speed.subscribe((speed) => (audio.playbackRate = audio.defaultPlaybackRate = speed));
  $volume.subscribe((volume) => (audio.volume = volume));
  $muted.subscribe((muted) => (audio.muted = muted));

  // Sound that the first tap started is already under way.
  if (!audio.hasAttribute('src')) return;
  catchUp();
  $status.set(audio.readyState > HTMLMediaElement.HAVE_CURRENT_DATA ? 'playing' : 'loading');
}
