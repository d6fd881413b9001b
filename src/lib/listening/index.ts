import { $member } from '../app/member.ts';
import { sendWishes, showOnlyWishes } from '../community/store.ts';
import { close, cue } from '../player/engine.ts';
import { $status, $track, isActive } from '../player/state.ts';
import { joinAccount } from './account.ts';
import { startAdvancing } from './advance.ts';
import { startShowingProgress } from './cards.ts';
import { startContinueListening } from './continue.ts';
import { $written } from './device.ts';
import { startFollowing } from './follow.ts';
import { closeIfPrivate, forgetIfGone } from './gone.ts';
import { startEpisodeMenus } from './menu.ts';
import { playInOneTab } from './one-tab.ts';
import { $queue } from './queue.ts';
import { startSyncing, syncNow } from './sync.ts';
import { startNotingUnfinished } from './unfinished.ts';

/** Read before the app starts, which may at once find that this member has left. */
let memberId = $member.get();

function changeMember(id: string | null) {
  if (memberId && id !== memberId) {
    const track = $track.get();
    // A login that runs out does not cut off the sound.
    if (track && isActive($status.get())) void closeIfPrivate(track);
    else close();
    // By then their data has been erased.
    queueMicrotask(() => {
      $written.set({});
      showOnlyWishes();
    });
  }
  memberId = id;
  if (!id) return;
  joinAccount(id);
  syncNow();
  void sendWishes();
}

/** The queue is shown in the player, so an empty player takes up its first episode. */
function offerQueue() {
  $queue.listen((queue, before = []) => {
    if (queue[0] && queue.length > before.length && !$track.get()) cue(queue[0]);
  });
}

export function startListening() {
  startSyncing();
  $member.subscribe(changeMember);
  playInOneTab();
  startFollowing();
  startAdvancing((track) => void forgetIfGone(track));
  offerQueue();
  startNotingUnfinished();
  startShowingProgress();
  startContinueListening();
  startEpisodeMenus();
}
