// The download buttons of static pages.
import { $savesData } from '../data-saver/switch.ts';
import { formatBytes } from '../format.ts';
import { dataSaverOf } from '../player/source.ts';
import { trackBeside } from '../player/track-beside.ts';
import type { Track } from '../player/track.ts';
import { addDownload, canDownload, confirmRemoval, removeDownload } from './actions.ts';
import { $downloads, nextInQueue, readDownload, type Download } from './records.ts';

export const percentOf = ({ receivedBytes, sizeBytes }: Download) =>
  sizeBytes ? Math.min(100, Math.floor((100 * receivedBytes) / sizeBytes)) : 0;

function bytesOf({ dataset }: HTMLElement, track: Track) {
  return Number(dataSaverOf(track) ? dataset.saverBytes : dataset.bytes) || null;
}

/** In coarse steps, since the name holds it too, and a screen reader says each change. */
function progressOf(download: Download) {
  return download.sizeBytes
    ? `${Math.floor(percentOf(download) / 10) * 10}%`
    : `${Math.floor(download.receivedBytes / 2 ** 20)} MB`;
}

function wordsFor(download: Download | undefined, statedBytes: number | null) {
  const size = statedBytes ? formatBytes(statedBytes) : '';
  if (!download) return { caption: size, action: size ? `Download ${size}` : 'Download' };
  if (download.state === 'done') return { caption: 'Saved', action: 'Download saved. Remove' };
  if (download.state === 'failed')
    return { caption: 'Failed', action: 'Download failed. Try again' };
  if (download.trouble || download !== nextInQueue())
    return { caption: 'Waiting', action: 'Download waiting. Cancel' };
  const caption = progressOf(download);
  return { caption, action: `Downloading ${caption}. Cancel` };
}

function showState() {
  for (const button of document.querySelectorAll<HTMLElement>('[data-download]')) {
    const download = $downloads.get().find(({ track }) => track.id === button.dataset.download);
    const track = trackBeside(button);
    if (!track) continue;
    const { caption, action } = wordsFor(download, bytesOf(button, track));
    const done = `${download ? percentOf(download) : 0}%`;
    const look = action + done;
    if (button.dataset.shown === look) continue;
    button.dataset.shown = look;
    button.dataset.state = download?.state ?? '';
    button.title = action;
    button.ariaLabel = `${action}: ${track.title}`;
    button.style.setProperty('--done', done);
    button.querySelector('small')?.replaceChildren(caption);
  }
}

function press(button: HTMLElement) {
  const track = trackBeside(button);
  if (!track) return;
  const state = readDownload(track.id)?.state;
  if (!state || state === 'failed') addDownload(track, bytesOf(button, track));
  else if (state === 'queued' || confirmRemoval(track)) void removeDownload(track.id);
}

/** A narrow card has no room for the button, so the menu beside it offers the download. */
export function downloadChoices(menuButton: HTMLElement): [label: string, act: () => string][] {
  const button = menuButton.parentElement?.querySelector<HTMLElement>('[data-download]');
  if (!button || button.offsetParent || !canDownload()) return [];
  const act = () => {
    button.click();
    return 'Added to your downloads';
  };
  return [[button.title, act]];
}

export function startButtons() {
  document.addEventListener('skywave:tap', ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.download) press(target);
  });
  $downloads.subscribe(showState);
  $savesData.listen(showState);
  document.addEventListener('astro:after-swap', showState);
  document.addEventListener('skywave:refreshed', showState);
}
