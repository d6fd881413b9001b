// Fills /downloads from the device.
import { formatBytes, formatCount } from '../format.ts';
import { setIn, showTrackIn } from '../listening/track-row.ts';
import { addDownload, canDownload, confirmRemoval, removeDownload } from './actions.ts';
import { percentOf } from './buttons.ts';
import { $downloads, nextInQueue, readDownload, type Download } from './records.ts';

const part = (name: string, within: ParentNode = document) =>
  within.querySelector<HTMLElement>(`[data-part=${name}]`);

function fill(element: HTMLElement | null, text: string) {
  if (element && element.textContent !== text) element.textContent = text;
}

function statusOf(download: Download) {
  const { state, trouble, sizeBytes, receivedBytes } = download;
  if (state === 'done') return formatBytes(receivedBytes);
  if (state === 'failed') return trouble ?? '';
  if (download !== nextInQueue())
    return sizeBytes ? `Queued · ${formatBytes(sizeBytes)}` : 'Queued';
  const amount = formatBytes(receivedBytes) + (sizeBytes ? ` of ${formatBytes(sizeBytes)}` : '');
  return trouble ? `${trouble} · ${amount}` : amount;
}

function showRow(row: HTMLElement, download: Download) {
  const { track, state } = download;
  row.dataset.state = state;
  showTrackIn(row, track);
  setIn(row, 'progress', 'value', String(percentOf(download)));
  setIn(row, '[data-part=retry]', 'aria-label', `Download again: ${track.title}`);
  const removal = state === 'queued' ? 'Cancel' : 'Remove';
  setIn(row, '[data-part=remove]', 'aria-label', `${removal}: ${track.title}`);
  setIn(row, '[data-part=remove]', 'title', removal);
  fill(part('title', row), track.title);
  fill(part('program', row), track.programTitle);
  fill(part('status', row), statusOf(download));
}

/** Rows are changed in place, so that progress never takes the focus or a tap from a button. */
function showRows(list: HTMLElement, template: HTMLTemplateElement) {
  const rows = new Map([...list.querySelectorAll('li')].map((row) => [row.dataset.id, row]));
  let hasNewRows = false;
  for (const download of $downloads.get()) {
    const { id } = download.track;
    let row = rows.get(id);
    rows.delete(id);
    if (!row) {
      row = document.importNode(template.content, true).firstElementChild as HTMLLIElement;
      row.dataset.id = id;
      list.prepend(row);
      hasNewRows = true;
    }
    showRow(row, download);
  }
  for (const row of rows.values()) row.remove();
  if (hasNewRows) document.dispatchEvent(new Event('skywave:refreshed'));
}

async function showRoom() {
  const { storage } = navigator;
  const [{ quota, usage = 0 }, isKept] = await Promise.all([
    storage.estimate(),
    storage.persisted(),
  ]);
  if (quota) fill(part('room'), `room for ${formatBytes(Math.max(0, quota - usage))} more`);
  part('clearable')?.toggleAttribute('hidden', isKept);
}

function show() {
  const page = document.getElementById('downloads');
  const [list, template] = [page?.querySelector('ul'), page?.querySelector('template')];
  if (!page || !list || !template) return;
  const downloads = $downloads.get();
  page.dataset.shows = !canDownload() ? 'unable' : downloads.length > 0 ? 'list' : 'nothing';
  showRows(list, template);
  const usedBytes = downloads.reduce((sum, { receivedBytes }) => sum + receivedBytes, 0);
  const doneCount = downloads.filter(({ state }) => state === 'done').length;
  fill(part('count'), formatCount(doneCount, 'episode'));
  fill(part('used'), `${formatBytes(usedBytes)} used`);
  // Older browsers do not tell.
  showRoom().catch(() => undefined);
}

async function remove(ids: string[]) {
  const removals = ids.map(removeDownload);
  // The button that had the focus has gone.
  document.getElementById('downloads')?.focus({ preventScroll: true });
  await Promise.all(removals);
  show();
}

function press(button: HTMLElement) {
  const download = readDownload(button.closest('li')?.dataset.id ?? '');
  const { part: name } = button.dataset;
  if (name === 'remove-all' && confirm('Remove all downloads from this device?'))
    void remove($downloads.get().map(({ track }) => track.id));
  if (!download) return;
  const { track, state, sizeBytes } = download;
  if (name === 'retry') addDownload(track, sizeBytes);
  else if (state !== 'done' || confirmRemoval(track)) void remove([track.id]);
}

export function startList() {
  $downloads.subscribe(show);
  document.addEventListener('astro:after-swap', show);
  document.addEventListener('click', ({ target }) => {
    const button = (target as Element).closest<HTMLElement>('#downloads button[data-part]');
    if (button) press(button);
  });
}
