import { useEffect, useState } from 'react';
import type { Input } from '../../lib/on-air/input.ts';
import { FLOOR_DECIBELS, nextLevel, SILENCE } from '../../lib/on-air/level.ts';

const MARKS_DECIBELS = [-48, -36, -24, -12, -6];

const placeOf = (decibels: number) => `${100 * (1 - decibels / FLOOR_DECIBELS)}%`;

export function LevelMeter({ input }: { input: Input }) {
  const [level, setLevel] = useState(SILENCE);
  useEffect(() => input.listen((block) => setLevel((last) => nextLevel(last, block))), [input]);
  const decibels = Math.round(level.decibels);

  return (
    <div>
      <div
        className="on-air-meter"
        role="meter"
        aria-label="Input level"
        aria-valuemin={FLOOR_DECIBELS}
        aria-valuemax={0}
        aria-valuenow={decibels}
        aria-valuetext={`${decibels} decibels`}
      >
        <div style={{ clipPath: `inset(0 calc(100% - ${placeOf(decibels)}) 0 0)` }} />
      </div>
      <div className="on-air-scale muted" aria-hidden>
        {MARKS_DECIBELS.map((mark) => (
          <span key={mark} style={{ left: placeOf(mark) }}>
            −{-mark}
          </span>
        ))}
      </div>
      <p className="on-air-advice">
        <strong aria-live="polite">
          {level.warningSeconds > 0 && 'Clipping: turn the input down.'}
        </strong>
        {level.warningSeconds === 0 && (
          <span className="muted">Aim for peaks between −12 and −6 dB.</span>
        )}
      </p>
    </div>
  );
}
