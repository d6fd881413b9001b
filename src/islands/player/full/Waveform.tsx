import { useStore } from '@nanostores/react';
import type { Comment } from '../../../lib/api/calls/community.ts';
import { api } from '../../../lib/api/browser.ts';
import { $measuredSeconds } from '../../../lib/player/state.ts';
import { SeekBar } from '../SeekBar.tsx';
import { useLoaded } from '../useLoaded.ts';

const PEAKS_PER_BAR = 5;
const LEAST_HEIGHT = 6;

/** Strokes around the middle of a box that is 100 high, and one wide for each peak. */
function barsOf(peaks: number[]) {
  const levels = Array.from({ length: Math.ceil(peaks.length / PEAKS_PER_BAR) }, (_, bar) =>
    peaks.slice(bar * PEAKS_PER_BAR, (bar + 1) * PEAKS_PER_BAR).reduce((sum, peak) => sum + peak),
  );
  const highest = Math.max(1, ...levels);
  return levels
    .map((level) => Math.max(LEAST_HEIGHT, Math.round((100 * level) / highest)))
    .map((height, bar) => `M${(bar + 0.5) * PEAKS_PER_BAR} ${50 - height / 2}v${height}`)
    .join('');
}

interface Props {
  statedSeconds: number | null;
  url?: string | null;
  chapterStarts: number[];
  comments?: Comment[];
}

/** The seek bar, over the sound's shape if the server has measured it. */
export function Waveform({ statedSeconds, url, chapterStarts, comments = [] }: Props) {
  const peaks = useLoaded(url, api.processing.peaks).value;
  const length = useStore($measuredSeconds) ?? statedSeconds ?? 0;
  const bars = peaks && (
    <svg viewBox={`0 0 ${peaks.length} 100`} preserveAspectRatio="none">
      <path d={barsOf(peaks)} />
    </svg>
  );
  const marks = (kind: string, moments: number[]) =>
    [...new Set(moments)]
      .filter((seconds) => seconds < length)
      .map((seconds) => (
        <i key={seconds} data-mark={kind} style={{ left: `${(100 * seconds) / length}%` }} />
      ));

  return (
    <SeekBar statedSeconds={statedSeconds} marks={chapterStarts}>
      <div className="full-wave" aria-hidden>
        {bars}
        {bars}
        {marks('chapter', chapterStarts.filter(Boolean))}
        {marks(
          'comment',
          comments.flatMap(({ at_seconds }) => at_seconds ?? []),
        )}
      </div>
    </SeekBar>
  );
}
