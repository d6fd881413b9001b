// A view over the engine's stores. It uses native inputs, not Mantine, to stay light for listeners.
import { useStore } from '@nanostores/react';
import { useEffect, useState } from 'react';
import { copyText } from '../../lib/page/snackbar.ts';
import { close, skip, toggle } from '../../lib/player/engine.ts';
import {
  $positionSeconds,
  $status,
  $track,
  isActive,
  SKIP_SECONDS,
} from '../../lib/player/state.ts';
import { isLive, pageOf, type Track } from '../../lib/player/track.ts';
import { troubleOf } from '../../lib/player/troubles.ts';
import { followTimelines } from '../../lib/timeline/follow.ts';
import { Icon } from '../Icon.tsx';
import { IconButton } from './IconButton.tsx';
import './player.css';
import { SeekBar } from './SeekBar.tsx';
import { SpeedPicker, VolumeControl } from './SoundSettings.tsx';
import { useBroadcast } from './useBroadcast.ts';
import { useChapters } from './useChapters.ts';

function copyLinkToMoment(track: Track) {
  const link = `${location.origin}${pageOf(track)}?t=${Math.floor($positionSeconds.get())}`;
  void copyText(link, 'Link to this moment copied');
}

export default function Player() {
  // Loaded from here, since a dynamic import would add its loader to every page's first script.
  useEffect(() => void import('../../lib/analytics/progress.ts').catch(() => undefined), []);
  const track = useStore($track, { ssr: 'initial' });
  const status = useStore($status, { ssr: 'initial' });
  const [expanded, setExpanded] = useState(false);
  const broadcast = useBroadcast(track, isActive(status));
  const chapters = useChapters(track);
  useEffect(() => followTimelines(), []);
  if (!track) return <></>;

  const live = isLive(track);
  const trouble = troubleOf(track, status);
  const part = broadcast?.now_playing ?? (chapters.current?.title || undefined);

  return (
    <section className="player" aria-label="Player" data-expanded={expanded}>
      <div className="player-track">
        <img src={track.thumbnail} alt="" width={48} height={48} />
        <div>
          <a href={pageOf(track)} dir="auto" onClick={() => setExpanded(false)}>
            {track.title}
          </a>
          <p role="status" dir="auto">
            {trouble ?? part ?? broadcast?.program.title ?? track.programTitle}
          </p>
        </div>
      </div>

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

      <IconButton
        icon="up"
        label="More controls"
        className="player-expand"
        aria-expanded={expanded}
        onClick={() => setExpanded(!expanded)}
      />
      {live ? (
        <p className="player-seek">
          {broadcast && status === 'playing' && (
            <>
              <span className="badge live-badge">Live</span>
              <span>{Math.max(1, broadcast.listeners)} listening</span>
            </>
          )}
        </p>
      ) : (
        <SeekBar statedSeconds={track.durationSeconds} marks={chapters.starts} />
      )}

      <div className="player-extras">
        {!live && <SpeedPicker />}
        <VolumeControl />
        {track.hasTranscript && (
          <a
            className="icon-button"
            href={`${pageOf(track)}/transcript`}
            aria-label="Read along"
            title="Read along"
            onClick={() => setExpanded(false)}
          >
            <Icon name="transcript" />
          </a>
        )}
        {!live && (
          <IconButton
            icon="link"
            label="Copy link to this moment"
            onClick={() => copyLinkToMoment(track)}
          />
        )}
        <IconButton icon="close" label="Close player" onClick={close} />
      </div>
    </section>
  );
}
