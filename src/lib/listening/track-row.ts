import { pageOf, type Track } from '../player/track.ts';

/** Writes only what has changed, so that a row that is redrawn often stays still. */
export function setIn(row: ParentNode, selector: string, attribute: string, value: string) {
  const element = row.querySelector(selector);
  if (element?.getAttribute(attribute) !== value) element?.setAttribute(attribute, value);
}

/** Points the picture, link and buttons of a row that was copied from a template at this track. */
export function showTrackIn(row: ParentNode, track: Track) {
  setIn(row, 'img', 'src', track.thumbnail);
  setIn(row, 'a', 'href', pageOf(track));
  setIn(row, '[data-track]', 'data-track', JSON.stringify(track));
  setIn(row, '[data-episode-menu]', 'aria-label', `More: ${track.title}`);
  setIn(row, '[data-length-of]', 'data-length-of', track.id);
  setIn(row, '[data-length-of]', 'data-seconds', String(track.durationSeconds ?? 0));
}
