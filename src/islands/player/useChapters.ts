import { useStore } from '@nanostores/react';
import { atom } from 'nanostores';
import { useEffect, useState, useSyncExternalStore } from 'react';
import { api } from '../../lib/api/browser.ts';
import type { Chapter } from '../../lib/api/calls/chapters.ts';
import { $positionSeconds } from '../../lib/player/state.ts';
import type { Track } from '../../lib/player/track.ts';
import { indexAt } from '../../lib/timeline/index-at.ts';

interface Known {
  episodeId: string;
  chapters: Chapter[];
}

/** What the editor last saved, so that the player shows it at once. */
export const $savedChapters = atom<Known | null>(null);

const onPosition = (listener: () => void) => $positionSeconds.listen(listener);

/** The track's chapters and the one being heard. They are fetched only if it has any. */
export function useChapters(track: Track | null) {
  const [fetched, setFetched] = useState<Known>();
  const saved = useStore($savedChapters);
  const episodeId = track?.hasChapters && track.id;

  useEffect(() => {
    if (!episodeId) return undefined;
    let isCurrent = true;
    api.chapters.list(episodeId).then(
      (chapters) => isCurrent && setFetched({ episodeId, chapters }),
      // The episode plays as well without them.
      () => undefined,
    );
    return () => void (isCurrent = false);
  }, [episodeId]);

  const chapters = [saved, fetched].find((known) => known?.episodeId === track?.id)?.chapters ?? [];
  const starts = chapters.map(({ start_seconds }) => start_seconds);
  const index = useSyncExternalStore(
    onPosition,
    () => indexAt(starts, $positionSeconds.get()),
    () => -1,
  );
  return { starts, current: chapters[index] };
}
