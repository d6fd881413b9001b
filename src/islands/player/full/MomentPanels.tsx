import { useMemo } from 'react';
import { api } from '../../../lib/api/browser.ts';
import type { Comment } from '../../../lib/api/calls/community.ts';
import { pageOf, type Track } from '../../../lib/player/track.ts';
import type { Chapters } from '../useChapters.ts';
import { useLoaded, type Loaded } from '../useLoaded.ts';
import { Moments } from './Moments.tsx';

function Missing({ hasFailed }: { hasFailed?: boolean }) {
  return (
    <p className="full-empty">{hasFailed ? 'This cannot be loaded right now.' : 'Loading…'}</p>
  );
}

export function ChaptersPanel({ list, hasFailed }: Chapters) {
  if (list.length === 0) return <Missing hasFailed={hasFailed} />;
  return (
    <Moments
      moments={list.map(({ start_seconds, title }) => ({ seconds: start_seconds, text: title }))}
    />
  );
}

export function TranscriptPanel({ episodeId }: { episodeId: string }) {
  const { value, hasFailed } = useLoaded(episodeId, api.transcripts.get);
  const moments = useMemo(
    () =>
      value?.cues.map(({ start_seconds, speaker, text }, index, cues) => ({
        seconds: start_seconds,
        name: speaker === cues[index - 1]?.speaker ? undefined : speaker,
        text,
      })),
    [value],
  );
  if (!moments) return <Missing hasFailed={hasFailed} />;
  return <Moments moments={moments} lang={value?.language} />;
}

export function CommentsPanel({ track, value, hasFailed }: Loaded<Comment[]> & { track: Track }) {
  if (!value) return <Missing hasFailed={hasFailed} />;
  const moments = value.map(({ at_seconds, author, body }) => ({
    seconds: at_seconds,
    name: author?.name,
    text: body,
  }));
  return (
    <>
      {moments.length > 0 && <Moments moments={moments} />}
      <p className="full-empty">
        {moments.length === 0 && 'Nobody has commented on a moment yet.'}
        <a className="button" href={`${pageOf(track)}/comments`}>
          Read all, or add yours
        </a>
      </p>
    </>
  );
}
