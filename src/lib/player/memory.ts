// What the player keeps on this device: its settings, the current track and each one's position.
import { readSavedJson, save } from '../device-storage.ts';
import { $positionSeconds, $speed, $status, $track, $volume, SPEEDS } from './state.ts';
import { isTrack, type Track } from './track.ts';

const PLAYER_KEY = 'player';
const POSITIONS_KEY = 'positions';
const MAX_POSITIONS = 300;
const SAVE_EVERY_SECONDS = 3;

const readObject = (key: string) => Object(readSavedJson(key)) as Record<string, unknown>;

export function savedPosition(trackId: string): number {
  const seconds = readObject(POSITIONS_KEY)[trackId];
  return typeof seconds === 'number' && seconds > 0 ? seconds : 0;
}

function savePosition(trackId: string, seconds: number) {
  const others = Object.entries(readObject(POSITIONS_KEY)).filter(([id]) => id !== trackId);
  const kept = [...others.slice(1 - MAX_POSITIONS), ...(seconds > 0 ? [[trackId, seconds]] : [])];
  save(POSITIONS_KEY, JSON.stringify(Object.fromEntries(kept)));
}

/** Restores the settings, and gives the track that was in the player. */
export function recall(): Track | undefined {
  const { track, speed, volume } = readObject(PLAYER_KEY);
  $speed.set(SPEEDS.find((known) => known === speed) ?? 1);
  $volume.set(typeof volume === 'number' && volume > 0 && volume <= 1 ? volume : 1);
  return isTrack(track) ? track : undefined;
}

export function startRemembering() {
  function savePlayer() {
    save(
      PLAYER_KEY,
      JSON.stringify({ track: $track.get(), speed: $speed.get(), volume: $volume.get() }),
    );
  }
  $track.subscribe(savePlayer);
  $speed.listen(savePlayer);
  $volume.listen(savePlayer);

  // A tab that has not moved writes nothing, so it never undoes the listening done in another.
  let savedSeconds = $positionSeconds.get();
  function saveIfMoved(bySeconds: number) {
    const [track, seconds] = [$track.get(), $positionSeconds.get()];
    if (!track || Math.abs(seconds - savedSeconds) <= bySeconds) return;
    savedSeconds = seconds;
    savePosition(track.id, seconds);
  }
  $positionSeconds.listen(() => saveIfMoved($status.get() === 'playing' ? SAVE_EVERY_SECONDS : 0));
  $status.listen(() => saveIfMoved(0));
  document.addEventListener('visibilitychange', () => saveIfMoved(0));
  addEventListener('pagehide', () => saveIfMoved(0));
}
