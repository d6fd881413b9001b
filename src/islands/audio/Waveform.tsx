import type { CSSProperties } from 'react';
import { formatMoment } from './format.ts';

export interface Cut {
  start: number;
  end: number;
}

interface Props {
  peaks: number[] | null;
  seconds: number;
  cut: Cut;
  playhead: number | undefined;
  onMove: (edge: keyof Cut, seconds: number) => void;
}

const EDGES = { start: 'Start of the episode', end: 'End of the episode' } as const;

/** The handles are native sliders, which bring touch, keys and a screen reader's words. */
export function Waveform({ peaks, seconds, cut, playhead, onMove }: Props) {
  const share = (at: number) => `${(100 * at) / seconds}%`;
  const heights = (peaks ?? [0]).map((peak) => Math.max(1, peak));
  const bars = heights.map((height, index) => `M${index} ${-height}h1V${height}h-1z`).join('');
  const style = { '--start': share(cut.start), '--end': share(cut.end) } as CSSProperties;

  return (
    <div className="audio-waveform" style={style}>
      <div>
        {['cut', 'kept'].map((part) => (
          <svg
            key={part}
            className={part}
            viewBox={`0 -110 ${heights.length} 220`}
            preserveAspectRatio="none"
            aria-hidden
          >
            <path d={bars} />
          </svg>
        ))}
        {playhead !== undefined && <span style={{ left: share(playhead) }} />}
      </div>
      {(['start', 'end'] as const).map((edge) => (
        <input
          key={edge}
          type="range"
          aria-label={EDGES[edge]}
          aria-valuetext={formatMoment(cut[edge])}
          max={seconds}
          step={0.1}
          value={cut[edge]}
          onChange={({ target }) => onMove(edge, target.valueAsNumber)}
        />
      ))}
    </div>
  );
}
