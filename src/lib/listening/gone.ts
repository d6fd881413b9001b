import { api } from '../api/browser.ts';
import { ApiError } from '../api/error.ts';
import { isLive, type Track } from '../player/track.ts';
import { removeFromQueue } from './queue.ts';
import { keepUnfinished, readUnfinished } from './unfinished.ts';

/** An episode that would not play is let go of only if the site says that it is gone. */
export async function forgetIfGone(track: Track) {
  if (isLive(track) || !navigator.onLine) return;
  const error = await api.episodes.get(track.id).catch((error: unknown) => error);
  if (!(error instanceof ApiError) || error.status !== 404) return;
  removeFromQueue(track.id);
  keepUnfinished(readUnfinished().filter(({ id }) => id !== track.id));
}
