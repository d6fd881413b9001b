import { canDownload, reconcile } from './actions.ts';
import { startButtons } from './buttons.ts';
import { startQueue } from './queue.ts';
import { followOtherTabs } from './records.ts';

export function startDownloads() {
  if (!canDownload()) return;
  followOtherTabs();
  startButtons();
  startQueue();
  reconcile().catch(console.warn);
}
