// Fills the home page's row. Its room is made before the page is painted, and never after.
import type { Track } from '../player/track.ts';
import { showTrackIn } from './track-row.ts';
import { $unfinished } from './unfinished.ts';

function cardOf(template: HTMLTemplateElement, track: Track) {
  const card = document.importNode(template.content, true);
  showTrackIn(card, track);
  card.querySelector('a')?.append(track.title);
  card.querySelector('p')?.append(track.programTitle);
  return card;
}

function fillRow() {
  const row = document.querySelector<HTMLElement>('#continue ul');
  const template = document.querySelector<HTMLTemplateElement>('#continue template');
  if (!row || !template) return;
  const tracks = $unfinished.get();
  // Their order alone changes nothing, or a card would move from under the finger that plays it.
  const shown = String(tracks.map(({ id }) => id).sort());
  if (row.dataset.shown === shown) return;
  row.dataset.shown = shown;
  row.replaceChildren(...tracks.map((track) => cardOf(template, track)));
  document.dispatchEvent(new Event('skywave:refreshed'));
}

export function startContinueListening() {
  $unfinished.subscribe(fillRow);
  document.addEventListener('astro:after-swap', fillRow);
  document.addEventListener('astro:before-swap', ({ newDocument }) => {
    // The root's own data is carried over by another listener, which may run before or after.
    for (const { documentElement } of [document, newDocument])
      documentElement.toggleAttribute('data-unfinished', $unfinished.get().length > 0);
  });
}
