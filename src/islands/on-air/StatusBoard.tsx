import { useStore } from '@nanostores/react';
import type { Ref } from 'react';
import { formatClock, formatCount } from '../../lib/format.ts';
import type { Input } from '../../lib/on-air/input.ts';
import { isUnderWay, type Phase, type Show } from '../../lib/on-air/show.ts';
import { Icon } from '../Icon.tsx';
import { Alert } from '../studio/Alert.tsx';
import { LevelMeter } from './LevelMeter.tsx';

const PHASE_NAMES: Record<Phase, string> = {
  off: 'Off air',
  starting: 'Going live',
  live: 'On air',
  reconnecting: 'Reconnecting',
  ending: 'Ending',
  ended: 'Off air',
};

interface Props {
  show: Show;
  input: Input;
  ref: Ref<HTMLElement>;
}

/** What a host checks at a glance while talking. */
export function StatusBoard({ show, input, ref }: Props) {
  const { phase, elapsedSeconds, listeners } = useStore(show.$state);

  return (
    <section
      ref={ref}
      tabIndex={-1}
      className="stack on-air-board"
      data-phase={phase}
      aria-label="Status"
    >
      <div className="on-air-figures">
        <p className="on-air-lamp" role="status">
          {PHASE_NAMES[phase]}
        </p>
        {isUnderWay(phase) && (
          <p className="row muted">
            <Icon name="episodes" />
            {formatCount(listeners, 'listener')}
          </p>
        )}
        <p className="on-air-clock" role="timer" aria-label="Time on air">
          {formatClock(elapsedSeconds)}
        </p>
      </div>
      <LevelMeter input={input} />
      {phase === 'reconnecting' && (
        <Alert tone="warning">
          The server cannot be reached. Keep going: the last 30 seconds are kept, and sent when it
          is back.
        </Alert>
      )}
    </section>
  );
}
