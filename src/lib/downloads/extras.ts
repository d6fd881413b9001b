import type { Episode } from '../api/types.ts';
import { keepPage } from '../app/keep-page.ts';
import { artOf } from '../player/track.ts';
import { fetchPublic } from './faults.ts';
import { keep } from './pieces.ts';

const WAIT_MS = 15_000;

/** Keeps what the player shows beside the sound. The episode plays without any of it. */
export async function keepExtras(episode: Episode, cancelled: AbortSignal) {
  const path = `/api/episodes/${episode.id}`;
  const addresses = Object.values(artOf(episode.cover));
  if (episode.chapters_url) addresses.push(`${path}/chapters`);
  if (episode.has_transcript) addresses.push(`${path}/transcript`);
  if (episode.waveform_url) addresses.push(`${path}/waveform`);

  const fetching = new AbortController();
  const stop = () => fetching.abort();
  const timer = setTimeout(stop, WAIT_MS);
  cancelled.addEventListener('abort', stop);
  const { signal } = fetching;
  await Promise.allSettled([
    ...addresses.map(async (address) =>
      keep(episode.id, address, await fetchPublic(address, { signal })),
    ),
    // For the show notes.
    keepPage(`/episodes/${episode.id}`, signal),
  ]);
  clearTimeout(timer);
}
