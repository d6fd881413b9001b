// On a slow link a listener can tap Play before the engine has arrived. Sound must start inside
// that tap, so the inline script starts it, and the engine takes over what it finds.

import { sourceOf } from './source.ts';
import type { Track } from './track.ts';

export const audioElement = () => document.getElementById('audio') as HTMLAudioElement;

export const playButtonAt = (target: EventTarget | null) =>
  target instanceof Element
    ? target.closest<HTMLElement>('[data-track], [data-timeline] [data-start]')
    : null;

/** The many buttons of a timeline, such as chapters or a transcript, share its one track. */
export const trackJsonOf = (button: HTMLElement) =>
  button.dataset.track ?? button.closest<HTMLElement>('[data-timeline]')?.dataset.timeline ?? '';

function startBeforeEngine(button: HTMLElement) {
  const audio = audioElement();
  const track = trackJsonOf(button);
  const { start = '' } = button.dataset;
  if ('engine' in audio.dataset || audio.dataset.tapped === track) return;
  Object.assign(audio.dataset, { tapped: track, start });
  audio.src = sourceOf(JSON.parse(track) as Track);
  audio.play().catch(() => undefined);
  button.dataset.status = 'loading';
}

export function listenForFirstTap() {
  document.addEventListener('click', ({ target }) => {
    const button = playButtonAt(target);
    if (button) startBeforeEngine(button);
  });
}

/** Stops the inline script from acting, and gives what it started: a track's JSON, and from where. */
export function takeOver(): { tapped?: string; start?: string } {
  const { dataset } = audioElement();
  dataset.engine = '';
  return dataset;
}
