import { pause } from '../player/engine.ts';
import { $status, isActive } from '../player/state.ts';

/** The tab where Play was pressed last is the one that plays. */
export function playInOneTab() {
  const tabs = new BroadcastChannel('playing');
  let begunAt: number | undefined;

  $status.subscribe((status) => {
    if (!isActive(status)) begunAt = undefined;
    else if (begunAt === undefined) tabs.postMessage((begunAt = Date.now()));
  });
  tabs.addEventListener('message', ({ data: otherBegunAt }: MessageEvent<number>) => {
    if (begunAt !== undefined && begunAt <= otherBegunAt) pause();
  });
}
