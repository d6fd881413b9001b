// A view over the engine's stores. It uses native inputs, not Mantine, to stay light for listeners.
import { useStore } from '@nanostores/react';
import { useEffect, useState } from 'react';
import { loadApp } from '../../lib/page/app-loader.ts';
import { showSnackbar } from '../../lib/page/snackbar.ts';
import { $status, $track, isActive } from '../../lib/player/state.ts';
import { isLive, pageOf } from '../../lib/player/track.ts';
import { troubleOf } from '../../lib/player/troubles.ts';
import { followTimelines } from '../../lib/follow-along/follow.ts';
import { Audience } from './Audience.tsx';
import { closePlayer } from './close-player.ts';
import type * as Full from './full/FullPlayer.tsx';
import { IconButton } from './IconButton.tsx';
import css from './player.css?inline';
import { SeekBar } from './SeekBar.tsx';
import { SleepLeft } from './SleepLeft.tsx';
import { SpeedPicker, VolumeControl } from './SoundSettings.tsx';
import { Transport } from './Transport.tsx';
import { useBroadcast } from './useBroadcast.ts';
import { useChapters } from './useChapters.ts';

export default function Player() {
  const track = useStore($track, { ssr: 'initial' });
  const status = useStore($status, { ssr: 'initial' });
  const [opened, setOpened] = useState<typeof Full>();
  const broadcast = useBroadcast(track, isActive(status));
  const chapters = useChapters(track);
  useEffect(() => followTimelines(), []);
  useEffect(() => $track.listen((current) => current ?? setOpened(undefined)), []);
  if (!track) return <></>;

  const live = isLive(track);
  const part = broadcast?.now_playing ?? (chapters.list[chapters.index]?.title || undefined);
  const note = troubleOf(track, status) ?? part;

  function open() {
    void loadApp();
    import('./full/FullPlayer.tsx').then(setOpened, () => showSnackbar('No connection.'));
  }

  return (
    <>
      <style>{css}</style>
      <section className="player" aria-label="Player">
        <div className="player-track">
          <img src={track.thumbnail} alt="" width={48} height={48} />
          <div>
            <a href={pageOf(track)} dir="auto">
              {track.title}
            </a>
            <div className="player-note">
              <SleepLeft />
              <p role="status" dir="auto">
                {note ?? broadcast?.program.title ?? track.programTitle}
              </p>
            </div>
          </div>
        </div>
        <Transport live={live} />
        {live ? (
          <Audience broadcast={broadcast} />
        ) : (
          <SeekBar statedSeconds={track.durationSeconds} marks={chapters.starts} />
        )}
        <div className="player-extras">
          {!live && <SpeedPicker />}
          <VolumeControl />

          <IconButton icon="close" label="Close player" onClick={closePlayer} />
        </div>
        <IconButton
          icon="up"
          label="Open the full player"
          className="player-expand"
          aria-haspopup="dialog"
          onClick={open}
        />
      </section>
      {opened && (
        <opened.FullPlayer
          {...{ track, note, broadcast, chapters }}
          onClose={() => setOpened(undefined)}
        />
      )}
    </>
  );
}
