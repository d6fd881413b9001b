// The expanded player. Its code, styles and data are fetched when it is opened.
import { useEffect, useRef, type CSSProperties } from 'react';
import { api } from '../../../lib/api/browser.ts';
import type { Broadcast } from '../../../lib/api/calls/live.ts';
import { isLive, pageOf, type Track } from '../../../lib/player/track.ts';
import { Audience } from '../Audience.tsx';
import { closePlayer } from '../close-player.ts';
import { IconButton } from '../IconButton.tsx';
import { SpeedPicker, VolumeControl } from '../SoundSettings.tsx';
import type { Chapters } from '../useChapters.ts';
import { useLoaded } from '../useLoaded.ts';
import { BigCover } from './BigCover.tsx';
import { DataSaverSwitch } from './DataSaverSwitch.tsx';
import dialogCss from './dialog.css?inline';
import listsCss from './lists.css?inline';
import { MomentLink } from './MomentLink.tsx';
import { Panels } from './Panels.tsx';
import { SleepPicker } from './SleepPicker.tsx';
import { Steps } from './Steps.tsx';
import { Waveform } from './Waveform.tsx';

interface Props {
  track: Track;
  /** A trouble, the chapter or the song. */
  note?: string;
  broadcast?: Broadcast;
  chapters: Chapters;
  onClose: () => void;
}

export function FullPlayer({ track, note, broadcast, chapters, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const live = isLive(track);
  const episodeId = live ? undefined : track.id;
  const { value: episode, hasFailed } = useLoaded(episodeId, api.episodes.get);
  // With no network, a download still has its own copy.
  const waveformUrl = hasFailed ? `/episodes/${track.id}/waveform` : episode?.waveform_url;
  const comments = useLoaded(episodeId, api.community.timedComments);
  const cover = (episode ?? broadcast)?.cover;
  const fold = () => dialog.current?.close();

  // Android's Back closes a modal dialog by itself. Where Back leaves the page, this does.
  useEffect(() => {
    const element = dialog.current;
    const leave = () => element?.close();
    element?.showModal();
    document.addEventListener('astro:before-preparation', leave);
    return () => document.removeEventListener('astro:before-preparation', leave);
  }, []);

  return (
    <dialog
      ref={dialog}
      className="full-player"
      aria-label="Now playing"
      closedby="any"
      style={{ '--tint': cover?.color } as CSSProperties}
      onClose={onClose}
    >
      <style>{dialogCss + listsCss}</style>
      <div className="full-bar">
        <IconButton icon="down" label="Back to the page" keys="Esc" onClick={fold} />
        <button className="button" onClick={closePlayer}>
          Stop and close
        </button>
      </div>
      <div className="full-stage">
        <BigCover key={track.id} track={track} cover={cover} />
        <div className="full-titles">
          <h2 className="clamp" dir="auto">
            <a className="quiet" href={pageOf(track)} onClick={fold}>
              {track.title}
            </a>
          </h2>
          <p className="facts clamp" role="status">
            <bdi>{broadcast?.program.title ?? track.programTitle}</bdi>
            {note && (
              <span>
                <bdi>{note}</bdi>
              </span>
            )}
          </p>
        </div>
        {live ? (
          <Audience broadcast={broadcast} />
        ) : (
          <Waveform
            statedSeconds={track.durationSeconds}
            url={waveformUrl}
            chapterStarts={chapters.starts}
            comments={comments.value}
          />
        )}
        <Steps live={live} />
        <div className="full-tools">
          {!live && <SpeedPicker />}
          <SleepPicker live={live} chapterStarts={chapters.starts} />
          <VolumeControl />
          {!live && <MomentLink track={track} />}
        </div>
        <DataSaverSwitch track={track} episode={episode} />
      </div>
      <Panels {...{ track, chapters, comments }} />
      <p className="snackbar" role="status" />
    </dialog>
  );
}
