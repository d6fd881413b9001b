import type { Track } from './track.ts';

/** An episode's other buttons take it from the play button beside them. */
export function trackBeside(button: HTMLElement) {
  const json = button.parentElement?.querySelector<HTMLElement>('[data-track]')?.dataset.track;
  return json ? (JSON.parse(json) as Track) : undefined;
}
