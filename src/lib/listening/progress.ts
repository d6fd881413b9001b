import { pause, seek } from '../player/engine.ts';
import { $track } from '../player/state.ts';
import { readKept } from './device.ts';
import { keptStore } from './kept-store.ts';
import { progressOf, savePosition, type Positions, type Progress } from './positions.ts';
import { removeFromQueue } from './queue.ts';

export const readPositions = (): Positions =>
  Object.fromEntries(
    Object.entries(readKept('positions')).map(([id, kept]) => [id, progressOf(kept)]),
  );

/** How far each episode has been heard, by its id. */
export const $progress = keptStore<Partial<Positions>>('positions', {}, readPositions);

export const isUnfinished = (progress?: Progress): progress is Progress =>
  progress !== undefined && !progress.isPlayed && progress.seconds >= 1;

/** Either way, the episode starts from its beginning next time. */
export function markPlayed(id: string, isPlayed: boolean) {
  if ($track.get()?.id === id) {
    pause();
    seek(0);
  }
  savePosition(id, 0, isPlayed);
  if (isPlayed) removeFromQueue(id);
}
