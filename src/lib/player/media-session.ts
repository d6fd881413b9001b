// The controls on a lock screen, a headset or a car's dashboard.
import { savesData } from '../data-saver/choice.ts';
import { pause, play, seek, skip } from './engine.ts';
import { audioElement } from './first-tap.ts';
import {
  $measuredSeconds,
  $positionSeconds,
  $speed,
  $status,
  $track,
  isActive,
  SKIP_SECONDS,
} from './state.ts';

const ACTIONS: [MediaSessionAction, MediaSessionActionHandler][] = [
  ['play', play],
  ['pause', pause],
  ['stop', pause],
  ['seekbackward', ({ seekOffset }) => skip(-(seekOffset ?? SKIP_SECONDS.back))],
  ['seekforward', ({ seekOffset }) => skip(seekOffset ?? SKIP_SECONDS.forward)],
  ['seekto', ({ seekTime }) => seek(seekTime ?? 0)],
];

export function startMediaSession() {
  if (!('mediaSession' in navigator)) return;
  const session = navigator.mediaSession;
  for (const [action, handler] of ACTIONS) session.setActionHandler(action, handler);

  function showPosition() {
    const duration = $measuredSeconds.get() ?? $track.get()?.durationSeconds;
    if (!duration) return session.setPositionState();
    const position = Math.min($positionSeconds.get(), duration);
    session.setPositionState({ duration, position, playbackRate: $speed.get() });
  }

  let shownId: string | undefined;
  $status.subscribe((status) => {
    session.playbackState = isActive(status) ? 'playing' : 'paused';
    const track = $track.get();
    // Not before there is sound: the browser fetches the artwork at once, on the same slow link.
    if (track && status === 'playing' && shownId !== track.id) {
      shownId = track.id;
      session.metadata = new MediaMetadata({
        title: track.title,
        artist: track.programTitle,
        artwork: [{ src: savesData() ? track.thumbnail : track.artwork }],
      });
    }
    showPosition();
  });
  $speed.listen(showPosition);
  $measuredSeconds.listen(showPosition);
  audioElement().addEventListener('seeked', showPosition);
}
