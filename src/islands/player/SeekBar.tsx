import { useStore } from '@nanostores/react';
import { useRef, useState, type KeyboardEvent } from 'react';
import { formatClock } from '../../lib/format.ts';
import { seek, skip, toggle } from '../../lib/player/engine.ts';
import { $positionSeconds } from '../../lib/player/state.ts';
import { filledTo, Slider } from './Slider.tsx';

const KEYS: Partial<Record<string, () => void>> = {
  ArrowLeft: () => skip(-5),
  ArrowRight: () => skip(5),
  ' ': toggle,
};

function onKeyDown(event: KeyboardEvent) {
  const action = event.altKey || event.metaKey ? undefined : KEYS[event.key];
  if (action) event.preventDefault();
  action?.();
}

export function SeekBar({ durationSeconds }: { durationSeconds: number }) {
  const position = useStore($positionSeconds);
  // A drag seeks once, on release: each seek is a request, which a slow link would queue up.
  const isDragging = useRef(false);
  const [dragged, setDragged] = useState<number>();
  const total = formatClock(Math.round(durationSeconds));
  const shown = Math.min(dragged ?? position, durationSeconds);

  function release() {
    isDragging.current = false;
    if (dragged !== undefined) seek(dragged);
    setDragged(undefined);
  }

  return (
    <div className="player-seek" style={filledTo(shown, durationSeconds)}>
      <span>{formatClock(shown)}</span>
      <Slider
        aria-label="Position"
        aria-valuetext={`${formatClock(shown)} of ${total}`}
        max={durationSeconds}
        step="any"
        value={shown}
        onChange={({ target }) => (isDragging.current ? setDragged : seek)(target.valueAsNumber)}
        onPointerDown={() => (isDragging.current = true)}
        onPointerUp={release}
        onPointerCancel={release}
        onKeyDown={onKeyDown}
      />
      <span>{total}</span>
    </div>
  );
}
