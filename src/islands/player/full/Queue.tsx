import { useStore } from '@nanostores/react';
import { useState, type KeyboardEvent } from 'react';
import { formatCount, formatDuration } from '../../../lib/format.ts';
import { playFromQueue } from '../../../lib/listening/advance.ts';
import { $queue, clearQueue, moveInQueue, removeFromQueue } from '../../../lib/listening/queue.ts';
import { deviceSourceOf } from '../../../lib/player/device-source.ts';
import { sourceOf } from '../../../lib/player/source.ts';
import type { Track } from '../../../lib/player/track.ts';
import { IconButton } from '../IconButton.tsx';
import { useRowDrag } from './useRowDrag.ts';

/** For when the focused control is about to go. */
const focusPanel = () => document.getElementById('full-panel')?.focus({ preventScroll: true });

export function Queue() {
  const queue = useStore($queue);
  const [news, setNews] = useState('');
  const { rowProps, handleProps } = useRowDrag(queue.length, move);

  function move(from: number, to: number) {
    const track = queue[from];
    if (!track || !queue[to]) return;
    moveInQueue(track.id, to);
    setNews(`${track.title} is now ${to + 1} of ${queue.length}`);
  }

  function moveByKey(event: KeyboardEvent, from: number) {
    const to = { ArrowUp: from - 1, ArrowDown: from + 1, Home: 0, End: queue.length - 1 }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    move(from, to);
  }

  function play(track: Track) {
    focusPanel();
    playFromQueue(track);
  }

  function remove({ id, title }: Track) {
    focusPanel();
    removeFromQueue(id);
    setNews(`${title} was removed`);
  }

  function clear() {
    if (!confirm('Remove every episode from the queue?')) return;
    focusPanel();
    clearQueue();
  }

  return (
    <>
      <p className="visually-hidden" role="status">
        {news}
      </p>
      {queue.length === 0 ? (
        <p className="full-empty">
          <b>Nothing is queued</b>
          Choose “Play next” or “Add to queue” under an episode's More button.
        </p>
      ) : (
        <div className="full-queue">
          <p className="muted">
            {formatCount(queue.length, 'episode')} up next
            <button className="button" onClick={clear}>
              Clear
            </button>
          </p>
          <ol>
            {queue.map((track, index) => (
              <li key={track.id} {...rowProps(index)}>
                <IconButton
                  icon="grip"
                  label={`Reorder: ${track.title}`}
                  keys="drag, or ↑ ↓"
                  className="full-grip"
                  onKeyDown={(event) => moveByKey(event, index)}
                  {...handleProps(index)}
                />
                <button
                  className="full-queued"

                  onClick={() => play(track)}
                >
                  <img src={track.thumbnail} alt="" width={44} height={44} loading="lazy" />
                  <span className="visually-hidden">Play now:</span>
                  <b dir="auto">{track.title}</b>
                  <span className="facts">
                    {track.durationSeconds && <span>{formatDuration(track.durationSeconds)}</span>}
                    {sourceOf(track) === deviceSourceOf(track.id) && <span>Saved</span>}
                    <span>
                      <bdi>{track.programTitle}</bdi>
                    </span>
                  </span>
                </button>
                <div className="full-nudges">
                  <IconButton
                    icon="up"
                    label={`Move up: ${track.title}`}
                    aria-disabled={index === 0}
                    onClick={() => move(index, index - 1)}
                  />
                  <IconButton
                    icon="down"
                    label={`Move down: ${track.title}`}
                    aria-disabled={index === queue.length - 1}
                    onClick={() => move(index, index + 1)}
                  />
                </div>
                <IconButton
                  icon="close"
                  label={`Remove: ${track.title}`}
                  onClick={() => remove(track)}
                />
              </li>
            ))}
          </ol>
        </div>
      )}
    </>
  );
}
