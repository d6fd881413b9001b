import type { MouseEvent } from 'react';
import { close } from '../../lib/player/engine.ts';
import { $track } from '../../lib/player/state.ts';

/** The button goes with the player, so a keyboard's focus returns to the page. */
export function closePlayer({ detail: clickCount }: MouseEvent) {
  const playButton = `main [data-track*="${$track.get()?.id ?? ''}"]`;
  close();
  if (clickCount > 0) return;
  // Until the full player has gone, the page is inert.
  setTimeout(() => {
    const [button, link] = [playButton, 'main a'].map((each) =>
      document.querySelector<HTMLElement>(each),
    );
    (button ?? link)?.focus();
  });
}
