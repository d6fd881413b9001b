import { useStore } from '@nanostores/react';
import type { Broadcast } from '../../lib/api/calls/live.ts';
import { $status } from '../../lib/player/state.ts';

/** What a live stream has in place of a seek bar. */
export function Audience({ broadcast }: { broadcast?: Broadcast }) {
  const status = useStore($status);
  return (
    <p className="player-seek">
      {broadcast && status === 'playing' && (
        <>
          <span className="badge live-badge">Live</span>
          <span>{Math.max(1, broadcast.listeners)} listening</span>
        </>
      )}
    </p>
  );
}
