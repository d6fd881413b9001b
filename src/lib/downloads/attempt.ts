import type { Episode } from '../api/types.ts';
import { dataSaverOf } from '../player/source.ts';
import { trackOf } from '../player/track.ts';
import { keepExtras } from './extras.ts';
import { fetchPublic } from './faults.ts';
import { $downloads, changeDownload, isStillWanted, type Download } from './records.ts';
import { fetchRest } from './transfer.ts';

/** Longer than the server waits for an outside host, so that its explanation comes first. */
const SILENCE_MS = 30_000;
const REPORT_MS = 250;

function sourceOf(episode: Episode, { part }: Download) {
  if (episode.is_outside) return `/api/episodes/${episode.id}/download`;
  // Data saver may turn itself on in a tunnel, which is no reason to start again.
  const begun = [episode.audio_path, episode.data_saver?.path].find(
    (path) => path === part?.source,
  );
  return begun ?? dataSaverOf(trackOf(episode))?.src ?? episode.audio_path;
}

/** Carries a download as far as one connection goes. It ends early if the download is removed. */
export async function attempt(download: Download) {
  const { id } = download.track;
  const connection = new AbortController();
  const { signal } = connection;
  const stopWatching = $downloads.subscribe(() => {
    if (!isStillWanted(download)) connection.abort();
  });
  let heardAt = Date.now();
  const watchdog = setInterval(() => Date.now() - heardAt > SILENCE_MS && connection.abort(), 1000);
  let latest: Partial<Download> = {};
  let reported = { at: 0, pieces: 0 };

  try {
    const episode = (await (
      await fetchPublic(`/api/episodes/${id}`, { signal })
    ).json()) as Episode;
    changeDownload(download, { track: trackOf(episode) });
    if (!download.part) await keepExtras(episode, signal);
    heardAt = Date.now();
    const sizeBytes = await fetchRest({
      id,
      source: sourceOf(episode, download),
      part: download.part,
      signal,
      onProgress(part, receivedBytes) {
        heardAt = Date.now();
        latest = { part, receivedBytes, sizeBytes: part.totalBytes, trouble: undefined };
        if (heardAt - reported.at < REPORT_MS && part.pieces === reported.pieces) return;
        reported = { at: heardAt, pieces: part.pieces };
        changeDownload(download, latest);
      },
    });
    latest = { ...latest, state: 'done', sizeBytes, receivedBytes: sizeBytes, part: undefined };
  } finally {
    clearInterval(watchdog);
    stopWatching();
    connection.abort();
    changeDownload(download, latest);
  }
}
