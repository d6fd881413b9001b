import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Comment } from '../../../lib/api/calls/community.ts';
import { isLive, type Track } from '../../../lib/player/track.ts';
import type { Chapters } from '../useChapters.ts';
import type { Loaded } from '../useLoaded.ts';
import { ChaptersPanel, CommentsPanel, TranscriptPanel } from './MomentPanels.tsx';
import { Queue } from './Queue.tsx';

interface Props {
  track: Track;
  chapters: Chapters;
  comments: Loaded<Comment[]>;
}

export function Panels({ track, chapters, comments }: Props) {
  const panels: Record<string, ReactNode> = {
    Queue: <Queue />,
    Chapters: (chapters.list.length > 0 || track.hasChapters) && <ChaptersPanel {...chapters} />,
    Transcript: track.hasTranscript && <TranscriptPanel key={track.id} episodeId={track.id} />,
    Comments: !isLive(track) && <CommentsPanel track={track} {...comments} />,
  };
  const names = Object.keys(panels).filter((name) => Boolean(panels[name]));
  const [chosen, setChosen] = useState('Queue');
  const shown = names.includes(chosen) ? chosen : 'Queue';

  function onKeyDown(event: KeyboardEvent) {
    const at = names.indexOf(shown);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    const name = to === undefined ? undefined : names.at(to % names.length);
    if (!name) return;
    event.preventDefault();
    setChosen(name);
    document.getElementById(`tab-${name}`)?.focus();
  }

  return (
    <div className="full-panels">
      <div role="tablist" aria-label="Lists">
        {names.map((name) => (
          <button
            key={name}
            id={`tab-${name}`}
            role="tab"
            aria-selected={name === shown}
            aria-controls="full-panel"
            tabIndex={name === shown ? 0 : -1}
            onKeyDown={onKeyDown}
            onClick={({ currentTarget }) => {
              setChosen(name);
              // On a phone the panel lies below the fold.
              currentTarget.closest('.full-panels')?.scrollIntoView({ block: 'nearest' });
            }}
          >
            {name}
          </button>
        ))}
      </div>
      <div
        key={shown}
        id="full-panel"
        role="tabpanel"
        aria-labelledby={`tab-${shown}`}
        tabIndex={0}
      >
        {panels[shown]}
      </div>
    </div>
  );
}
