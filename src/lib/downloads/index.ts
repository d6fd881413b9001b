import { scriptLoader } from '../page/script-loader.ts';
import { canDownload, reconcile } from './actions.ts';
import { startButtons } from './buttons.ts';
import queueSrc from './queue.ts?chunk-url';
import { $downloads, followOtherTabs, nextInQueue } from './records.ts';

const RETRY_MS = 3000;

const loadQueue = scriptLoader(queueSrc);

let retry: number | undefined;

/** Most visits download nothing, so the code that does is fetched only for a download. */
async function runQueue() {
  if (!nextInQueue() || (await loadQueue())) return;
  clearTimeout(retry);
  retry = window.setTimeout(() => void runQueue(), RETRY_MS);
}

export function startDownloads() {
  if (!canDownload()) return;
  followOtherTabs();
  startButtons();
  $downloads.subscribe(() => void runQueue());
  reconcile().catch(console.warn);
}
