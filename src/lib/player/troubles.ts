import type { Status } from './state.ts';
import { isLive, isOutside, type Track } from './track.ts';

/** Why there is no sound, if the listener wants some. */
export function troubleOf(track: Track, status: Status): string | undefined {
  if (status === 'loading') return 'Loading…';
  // A live stream more often stops at its source than at the listener's end.
  if (status === 'reconnecting') return isLive(track) ? 'Waiting for the stream…' : 'Reconnecting…';
  if (status !== 'failed') return undefined;
  if (isLive(track)) return 'Off air';
  return isOutside(track) ? 'Not available from its host' : 'This audio cannot be played';
}
