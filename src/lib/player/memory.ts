// What the player keeps on this device: its settings, the current track and each one's position.
import { keep, readKept } from '../listening/device.ts';
import { savedPosition, savePosition } from '../listening/positions.ts';
import { audioElement } from './first-tap.ts';
import {
  $measuredSeconds,
  $positionSeconds,
  $speed,
  $status,
  $track,
  $volume,
  SPEEDS,
} from './state.ts';
import { isLive, isTrack, limitOf, type Track } from './track.ts';

export { savedPosition };

const SAVE_EVERY_SECONDS = 3;
/** The element lands near where it is sent, which is no listening. */
const STILL_SECONDS = 0.3;
/** An episode left during its closing words counts as played. */
const CLOSING = { seconds: 30, share: 0.03 };

const knownSpeed = (speed: unknown) => SPEEDS.find((known) => known === speed) ?? 1;
const readSpeeds = () => Object(readKept('player').speeds) as Record<string, unknown>;

/** Restores the settings, and gives the track that was in the player. */
export function recall(): Track | undefined {
  const { track, speed, volume } = readKept('player');
  $speed.set(knownSpeed(speed));
  $volume.set(typeof volume === 'number' && volume > 0 && volume <= 1 ? volume : 1);
  return isTrack(track) ? track : undefined;
}

function rememberSettings() {
  function savePlayer() {
    const [track, speed, speeds] = [$track.get(), $speed.get(), readSpeeds()];
    if (track?.programId) speeds[track.programId] = speed === 1 ? undefined : speed;
    keep('player', { track, speed, speeds, volume: $volume.get() });
  }
  $track.subscribe((track) => {
    if (track?.programId) $speed.set(knownSpeed(readSpeeds()[track.programId]));
    savePlayer();
  });
  $speed.listen(savePlayer);
  $volume.listen(savePlayer);
}

function rememberPositions() {
  // A tab that has not moved writes nothing, so it never undoes the listening done elsewhere.
  // A first tap may have begun at a linked time, which is a move.
  let savedSeconds = savedPosition($track.get()?.id ?? '');
  function saveIfMoved(bySeconds = STILL_SECONDS) {
    const [track, seconds] = [$track.get(), $positionSeconds.get()];
    if (!track || isLive(track) || Math.abs(seconds - savedSeconds) <= bySeconds) return;
    savedSeconds = seconds;
    // Nor is it listening to take up a position that was saved before.
    if (Math.abs(seconds - savedPosition(track.id)) <= STILL_SECONDS) return;
    const length = $measuredSeconds.get() ?? limitOf(track);
    const isClosing = length - seconds < Math.min(CLOSING.seconds, length * CLOSING.share);
    savePosition(track.id, seconds, isClosing);
  }
  $positionSeconds.listen(() =>
    saveIfMoved($status.get() === 'playing' ? SAVE_EVERY_SECONDS : STILL_SECONDS),
  );
  $status.listen(() => saveIfMoved());
  document.addEventListener('visibilitychange', () => saveIfMoved());
  addEventListener('pagehide', () => saveIfMoved());
  audioElement().addEventListener('ended', () => {
    const track = $track.get();
    if (track && !isLive(track)) savePosition(track.id, 0, true);
  });
}

export function startRemembering() {
  rememberSettings();
  rememberPositions();
}
