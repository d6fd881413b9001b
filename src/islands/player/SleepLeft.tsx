import { useStore } from '@nanostores/react';
import { formatClock } from '../../lib/format.ts';
import { $sleepSeconds } from '../../lib/player/sleep.ts';

export function SleepLeft() {
  const seconds = useStore($sleepSeconds);
  if (seconds === null) return null;
  return (
    <span role="timer" aria-label="Sleep timer" className="badge player-sleep">
      {seconds < Infinity ? `Sleep in ${formatClock(seconds)}` : 'Sleep at the end'}
    </span>
  );
}
