// Runs the downloads one after another, in whichever tab gets to them first. It starts on loading.
import { holdReload } from '../app/busy.ts';
import { showSnackbar } from '../page/snackbar.ts';
import { removeDownload } from './actions.ts';
import { attempt } from './attempt.ts';
import { Mismatch, Refusal, StorageFault } from './faults.ts';
import { discard, PREFIX } from './pieces.ts';
import {
  $downloads,
  changeDownload,
  isStillWanted,
  nextInQueue,
  readDownload,
  refreshDownloads,
  type Download,
} from './records.ts';

/** The text after it keeps its own direction, as in a <bdi>. */
const ISOLATE = '\u2068';

const MAX_DELAY_MS = 15_000;
/** For faults that are not the connection's. */
const MAX_TRIES = 4;

const FROM_THE_START = { part: undefined, receivedBytes: 0 };

/** Ends early when the network returns or the download is removed. */
function pause(download: Download, ms: number) {
  return new Promise<void>((resolve) => {
    const timer = setTimeout(end, ms);
    const stopWatching = $downloads.listen(() => isStillWanted(download) || end());
    addEventListener('online', end);
    function end() {
      clearTimeout(timer);
      stopWatching();
      removeEventListener('online', end);
      resolve();
    }
  });
}

/** Gives what went wrong, if anything did. */
async function tryOnce(download: Download): Promise<unknown> {
  const { id } = download.track;
  const release = holdReload();
  try {
    if (!download.part) await discard(id);
    await attempt(download);
    return undefined;
  } catch (error) {
    if (error instanceof Mismatch || error instanceof StorageFault) {
      await discard(id).catch(console.warn);
      changeDownload(download, FROM_THE_START);
    }
    return error;
  } finally {
    release();
  }
}

async function finish({ track: { id, title }, addedAt }: Download) {
  let [tries, delayMs] = [0, 0];
  for (
    let download = readDownload(id);
    download?.addedAt === addedAt;
    download = readDownload(id)
  ) {
    const current = download;
    const fault = await navigator.locks.request(PREFIX + id, () => tryOnce(current));
    if (!isStillWanted(download)) return;
    if (!fault) return showSnackbar(`Downloaded: ${ISOLATE}${title}`);

    const isAnswered = fault instanceof Refusal || fault instanceof Mismatch;
    if (isAnswered) tries += 1;
    const isFinal = tries === MAX_TRIES || (fault instanceof Refusal && fault.status < 500);
    if (fault instanceof StorageFault || (isAnswered && isFinal)) {
      changeDownload(download, { state: 'failed', trouble: fault.message });
      return showSnackbar(fault.message);
    }
    if (fault instanceof Mismatch) continue;

    const hasAdvanced = (readDownload(id)?.part?.pieces ?? 0) > (download.part?.pieces ?? 0);
    delayMs = hasAdvanced ? 1000 : Math.min(delayMs * 2 || 1000, MAX_DELAY_MS);
    changeDownload(download, { trouble: isAnswered ? 'Trying again' : 'Waiting for a connection' });
    await pause(download, delayMs);
  }
}

let isRunning = false;

async function drain() {
  for (;;) {
    // Another tab's last word may not have been heard yet.
    refreshDownloads();
    const next = nextInQueue();
    if (!next) break;
    await finish(next);
    // Local storage is too full to record the outcome, and it must not be fetched for ever.
    if (isStillWanted(next) && readDownload(next.track.id)?.state === 'queued')
      await removeDownload(next.track.id);
  }
  isRunning = false;
}

$downloads.subscribe(() => {
  if (isRunning || !nextInQueue()) return;
  isRunning = true;
  void navigator.locks.request('downloads', drain);
});
