import { seek } from '../player/engine.ts';
import { $positionSeconds, $status, $track, isActive } from '../player/state.ts';
import { $progress } from './progress.ts';

/** Play may be pressed before the account has told of later listening. */
const JUST_BEGUN_MS = 5000;

/** Moves a paused player to where its episode has since been left, in another tab or device. */
export function startFollowing() {
  let begunAt = Date.now();
  let isBehind = false;
  $status.listen((status, before = 'paused') => {
    if (isActive(status) && !isActive(before)) begunAt = Date.now();
  });
  $track.listen(() => (isBehind = false));

  function catchUp() {
    const progress = $progress.get()[$track.get()?.id ?? ''];
    if (!isBehind || !progress) return;
    const isFromAccount = progress.serverAt !== undefined;
    // A tab out of sight would fetch audio at each step of the one that plays.
    if (document.hidden && !isActive($status.get())) return;
    isBehind = false;
    const mayMove =
      !isActive($status.get()) || (isFromAccount && Date.now() - begunAt < JUST_BEGUN_MS);
    if (mayMove && Math.abs(progress.seconds - $positionSeconds.get()) > 1) seek(progress.seconds);
  }

  $progress.listen((positions, before = {}) => {
    const id = $track.get()?.id ?? '';
    isBehind ||= positions[id]?.seconds !== before[id]?.seconds;
    catchUp();
  });
  $status.listen(catchUp);
  document.addEventListener('visibilitychange', catchUp);
}
