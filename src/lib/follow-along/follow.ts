// Marks what is being heard in a page's chapters or transcript. It comes with the player's view,
// so a page that is only read loads none of it.
import { $positionSeconds, $track } from '../player/state.ts';
import type { Track } from '../player/track.ts';
import { indexAt } from './index-at.ts';
import { keepInView } from './keep-in-view.ts';

function follow(timeline: HTMLElement, signal: AbortSignal) {
  const { id } = JSON.parse(timeline.dataset.timeline ?? '{}') as Track;
  const buttons = [...timeline.querySelectorAll<HTMLElement>('[data-start]')];
  const starts = buttons.map(({ dataset }) => Number(dataset.start));
  const returnButton = timeline.querySelector<HTMLElement>('[data-return]');
  const reveal = returnButton && keepInView(returnButton, signal);
  let current: HTMLElement | undefined;

  function update() {
    const index = $track.get()?.id === id ? indexAt(starts, $positionSeconds.get()) : -1;
    const row = buttons[index]?.parentElement ?? undefined;
    if (row === current) return;
    current?.removeAttribute('aria-current');
    row?.setAttribute('aria-current', 'true');
    current = row;
    reveal?.(row);
  }

  // A new track and its position are set one after the other.
  for (const store of [$positionSeconds, $track]) {
    signal.addEventListener(
      'abort',
      store.listen(() => queueMicrotask(update)),
    );
  }
  update();
}

/** Gives the function that stops it. */
export function followTimelines() {
  let page = new AbortController();
  function followPage() {
    page.abort();
    page = new AbortController();
    for (const timeline of document.querySelectorAll<HTMLElement>(
      '[data-timeline][data-follows]',
    )) {
      follow(timeline, page.signal);
    }
  }
  followPage();
  document.addEventListener('astro:after-swap', followPage);
  return () => {
    page.abort();
    document.removeEventListener('astro:after-swap', followPage);
  };
}
