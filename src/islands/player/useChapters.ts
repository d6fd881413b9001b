import { useStore } from '@nanostores/react';
import { atom } from 'nanostores';
import { api } from '../../lib/api/listener.ts';
import type { Chapter } from '../../lib/api/calls/chapters.ts';
import type { Track } from '../../lib/player/track.ts';
import { useIndexAt } from './useIndexAt.ts';
import { useLoaded } from './useLoaded.ts';

/** What the editor last saved, so that the player shows it at once. */
export const $savedChapters = atom<{ episodeId: string; chapters: Chapter[] } | null>(null);

/** The track's chapters and the one being heard. They are fetched only if it has any. */
export function useChapters(track: Track | null) {
  const { value, hasFailed } = useLoaded(track?.hasChapters && track.id, api.chapters.list);
  const saved = useStore($savedChapters);
  const list = (saved && saved.episodeId === track?.id ? saved.chapters : value) ?? [];
  const starts = list.map(({ start_seconds }) => start_seconds);
  return { list, starts, index: useIndexAt(starts), hasFailed };
}

export type Chapters = ReturnType<typeof useChapters>;
