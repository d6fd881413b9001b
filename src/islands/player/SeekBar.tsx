import { useStore } from '@nanostores/react';
import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { formatClock } from '../../lib/format.ts';
import { seek, skip, toggle } from '../../lib/player/engine.ts';
import { $measuredSeconds, $positionSeconds } from '../../lib/player/state.ts';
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

interface Props {
  statedSeconds: number | null;
  /** Where chapters start. */
  marks: number[];
  /** Drawn behind the bar. */
  children?: ReactNode;
}

export function SeekBar({ statedSeconds, marks, children }: Props) {
  const position = useStore($positionSeconds);
  const measured = useStore($measuredSeconds);
  // A stated length that the listener is well past was wrong.
  const length = measured ?? (statedSeconds && position < statedSeconds + 1 ? statedSeconds : null);
  // A drag seeks once, on release: each seek is a request, which a slow link would queue up.
  const isDragging = useRef(false);
  const [dragged, setDragged] = useState<number>();
  const total = length && formatClock(Math.round(length));
  const shown = Math.min(dragged ?? position, length ?? Infinity);
  const bar = length ? { value: shown, max: length } : { value: 0, max: 1, disabled: true };

  function release() {
    isDragging.current = false;
    if (dragged !== undefined) seek(dragged);
    setDragged(undefined);
  }

  return (
    <div className="player-seek" style={filledTo(bar.value, bar.max)}>
      {children}
      <span>{formatClock(shown)}</span>
      <Slider
        aria-label="Position"
        aria-valuetext={`${formatClock(shown)} of ${total ?? 'an unknown length'}`}
        {...bar}
        marks={length ? marks : []}
        step="any"
        onChange={({ target }) => (isDragging.current ? setDragged : seek)(target.valueAsNumber)}
        onPointerDown={() => (isDragging.current = true)}
        onPointerUp={release}
        onPointerCancel={release}
        onKeyDown={onKeyDown}
      />
      <span>{total ?? '–:––'}</span>
    </div>
  );
}
