// Next and previous, in the player and on a lock screen or headset.
import { atom } from 'nanostores';
import { playFromQueue, skipToNext } from '../listening/advance.ts';
import { $queue, playNext } from '../listening/queue.ts';
import { $status, $track } from './state.ts';
import { isLive, type Track } from './track.ts';

/** The episodes heard in this tab since the player was opened, the latest last. */
export const $heard = atom<Track[]>([]);

export const isAnother = ({ id }: Track) => id !== $track.get()?.id;

/** What was playing becomes the next in the queue. */
export function skipToPrevious() {
  const [current, earlier] = [$track.get(), $heard.get().filter(isAnother)];
  const previous = earlier.at(-1);
  if (!previous) return;
  $heard.set(earlier);
  if (current && !isLive(current)) playNext(current);
  playFromQueue(previous);
}

/** Only when they lead somewhere, since an iPhone shows them in place of the skip buttons. */
function offerSteps() {
  if (!('mediaSession' in navigator)) return;
  const session = navigator.mediaSession;
  session.setActionHandler('nexttrack', $queue.get().some(isAnother) ? skipToNext : null);
  session.setActionHandler('previoustrack', $heard.get().some(isAnother) ? skipToPrevious : null);
}

export function startSteps() {
  $status.subscribe((status) => {
    const track = $track.get();
    if (status === 'playing' && track && !isLive(track))
      $heard.set([...$heard.get().filter(isAnother), track]);
  });
  $track.listen((track) => (track ? offerSteps() : $heard.set([])));
  $heard.listen(offerSteps);
  $queue.subscribe(offerSteps);
}
