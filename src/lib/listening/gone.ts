import { api } from '../api/listener.ts';
import { ApiError } from '../api/error.ts';
import { close } from '../player/engine.ts';
import { $track } from '../player/state.ts';
import { isLive, type Track } from '../player/track.ts';
import { removeFromQueue } from './queue.ts';
import { keepUnfinished, readUnfinished } from './unfinished.ts';

/** Only the site's own word counts, never a lost network. */
async function isGone(track: Track) {
  if (isLive(track) || !navigator.onLine) return false;
  const error = await api.episodes.get(track.id).catch((error: unknown) => error);
  return error instanceof ApiError && error.status === 404;
}

function forget({ id }: Track) {
  removeFromQueue(id);
  keepUnfinished(readUnfinished().filter((track) => track.id !== id));
}

export async function forgetIfGone(track: Track) {
  if (await isGone(track)) forget(track);
}

/** Ends what only the member who has just left could play, such as their draft. */
export async function closeIfPrivate(track: Track) {
  if (!(await isGone(track))) return;
  if ($track.get()?.id === track.id) close();
  forget(track);
}
