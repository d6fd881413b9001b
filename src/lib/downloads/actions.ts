import { showSnackbar } from '../page/snackbar.ts';
import type { Track } from '../player/track.ts';
import { discard, keptIds, PREFIX, readWholeFile } from './pieces.ts';
import { $downloads, changeDownload, readDownload, writeDownload } from './records.ts';

export const canDownload = () => 'canDownload' in document.documentElement.dataset;

/** Puts it at the end of the queue. One that failed carries on from what it has. */
export function addDownload(track: Track, sizeBytes: number | null) {
  writeDownload(track.id, {
    track,
    sizeBytes,
    receivedBytes: 0,
    ...readDownload(track.id),
    state: 'queued',
    trouble: undefined,
    addedAt: Date.now(),
  });
  if (!readDownload(track.id)) return showSnackbar('This browser does not let the site keep files');
  // Without it, a browser that is short of room may clear the site's data.
  Promise.resolve()
    .then(() => navigator.storage.persist())
    .catch(() => undefined);
}

/** The lock waits for a transfer, in any tab, to write its last piece. */
const discardUnlessListed = (id: string) =>
  navigator.locks.request(PREFIX + id, async () => {
    if (!readDownload(id)) await discard(id);
  });

export async function removeDownload(id: string) {
  writeDownload(id, null);
  await discardUnlessListed(id);
}

/** With no network, a slip of the thumb could not be undone. */
export const confirmRemoval = ({ title }: Track) =>
  // These two marks are plain text's <bdi>.
  confirm(`Remove “\u2068${title}\u2069” from this device?`);

/** Settles what a tab that closed halfway, or a browser short of room, has left. */
export async function reconcile() {
  for (const id of await keptIds()) if (!readDownload(id)) await discardUnlessListed(id);
  for (const download of $downloads.get()) {
    if (download.state !== 'done' || (await readWholeFile(download.track.id))) continue;
    const trouble = 'The browser has cleared this file.';
    changeDownload(download, { state: 'failed', receivedBytes: 0, trouble });
  }
}
