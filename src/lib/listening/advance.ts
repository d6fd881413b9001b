// Going on to the next episode. No step waits for a timer, which a locked phone would not run.
import { atom } from 'nanostores';
import { cue, play } from '../player/engine.ts';
import { audioElement } from '../player/first-tap.ts';
import { $status, $track, isActive } from '../player/state.ts';
import { isLive, type Track } from '../player/track.ts';
import { readQueue, removeFromQueue } from './queue.ts';

/** While it is set, the queue does not go on when an episode ends. */
export const $stopsAtEnd = atom(false);

/** What has been tried since the queue last moved on. Empty once there is sound. */
let tried: Track[] = [];

/** Plays an episode of the queue now, from where it was left. */
export function playFromQueue(track: Track) {
  tried = [];
  // Or the last track's error would be taken for this one's.
  if (audioElement().error) audioElement().load();
  cue(track);
  play();
}

function tryNext(passedOver: Track[]) {
  const isUntried = ({ id }: Track) => !passedOver.some((track) => track.id === id);
  const next = readQueue().find((track) => isUntried(track) && track.id !== $track.get()?.id);
  // When nothing can play, the first in line waits for the network.
  const track = next ?? (passedOver.length > 1 ? passedOver[0] : undefined);
  tried = [];
  if (track) playFromQueue(track);
  if (next) tried = [...passedOver, next];
}

/** Plays the first episode of the queue that can be played. The others keep their places. */
export const skipToNext = () => tryNext([]);

export function startAdvancing(onUnplayable: (track: Track) => void) {
  const audio = audioElement();

  function passOver() {
    const track = $track.get();
    if (!track || tried.at(-1)?.id !== track.id || !isActive($status.get())) return;
    onUnplayable(track);
    tryNext(tried);
  }

  // Read before the end's other listeners run, one of which may clear it.
  let mayAdvance = false;
  audio.addEventListener(
    'ended',
    () => (mayAdvance = !$stopsAtEnd.get() && !isLive($track.get())),
    { capture: true },
  );
  audio.addEventListener('ended', () => mayAdvance && skipToNext());
  audio.addEventListener('error', passOver);
  $status.subscribe((status) => {
    const track = $track.get();
    if (!track) return;
    if (status === 'reconnecting') queueMicrotask(passOver);
    if (status === 'failed') onUnplayable(track);
    if (status !== 'playing') return;
    tried = [];
    removeFromQueue(track.id);
  });
}
