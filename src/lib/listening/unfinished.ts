// The episodes that were most recently left part-way, with all that is needed to play them.
import { $track } from '../player/state.ts';
import { isTrack, type Track } from '../player/track.ts';
import { keep, readKept } from './device.ts';
import { keptStore } from './kept-store.ts';
import { $progress, isUnfinished } from './progress.ts';

const MAX_UNFINISHED = 8;

export const readUnfinished = () => Object.values(readKept('unfinished')).filter(isTrack);

export const $unfinished = keptStore<Track[]>('unfinished', [], readUnfinished);

/** Keeps those that are unfinished, the latest first. Of two with one id, the first counts. */
export function keepUnfinished(candidates: Track[]) {
  const positions = $progress.get();
  const tracks = candidates
    .filter(({ id }, index) => candidates.findIndex((track) => track.id === id) === index)
    .filter(({ id }) => isUnfinished(positions[id]))
    .sort((a, b) => (positions[b.id]?.at ?? 0) - (positions[a.id]?.at ?? 0))
    .slice(0, MAX_UNFINISHED);
  if (JSON.stringify(tracks) === JSON.stringify(readUnfinished())) return;
  // With none the key goes, which is how a page knows before its first paint.
  keep('unfinished', tracks.length > 0 ? tracks : null);
}

export function startNotingUnfinished() {
  $progress.subscribe(() => {
    const current = $track.get();
    keepUnfinished([...(current ? [current] : []), ...readUnfinished()]);
  });
}
