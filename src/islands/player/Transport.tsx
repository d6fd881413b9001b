import { useStore } from '@nanostores/react';
import { skip, toggle } from '../../lib/player/engine.ts';
import { $status, isActive, SKIP_SECONDS } from '../../lib/player/state.ts';
import { Icon } from '../ListeningIcon.tsx';
import { IconButton } from './IconButton.tsx';

export function Transport({ live }: { live: boolean }) {
  const status = useStore($status);
  return (
    <div className="player-transport">
      {!live && (
        <IconButton
          icon="back"
          label={`Back ${SKIP_SECONDS.back} seconds`}
          keys="←"
          onClick={() => skip(-SKIP_SECONDS.back)}
        />
      )}
      <button
        className="icon-button primary"
        data-status={status}
        aria-label={isActive(status) ? 'Pause' : 'Play'}
        title="Play or pause (Space)"
        onClick={toggle}
      >
        <span className="play-icons">
          <Icon name={isActive(status) ? 'pause' : 'play'} />
        </span>
      </button>
      {!live && (
        <IconButton
          icon="forward"
          className="player-forward"
          label={`Forward ${SKIP_SECONDS.forward} seconds`}
          keys="→"
          onClick={() => skip(SKIP_SECONDS.forward)}
        />
      )}
    </div>
  );
}
