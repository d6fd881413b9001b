// The menu of an episode's "More" button. One serves the page, and is made when it is asked for.
import { downloadChoices } from '../downloads/buttons.ts';
import { showSnackbar } from '../page/snackbar.ts';
import { $track } from '../player/state.ts';
import { trackBeside } from '../player/track-beside.ts';
import type { Track } from '../player/track.ts';
import { $progress, isUnfinished, markPlayed } from './progress.ts';
import { addToQueue, MAX_QUEUED, playNext, readQueue, removeFromQueue } from './queue.ts';

const MARGIN_PX = 8;

/** Its label, and an action that gives what to tell the listener. */
type Choice = [label: string, act: () => string];

const isQueued = ({ id }: Track) => readQueue().some((track) => track.id === id);

function queueChoices(track: Track): Choice[] {
  const enqueue = (add: typeof playNext, done: string) => () => {
    if (!add(track)) return `The queue holds at most ${MAX_QUEUED} episodes`;
    return isQueued(track) ? done : 'This browser does not let the site keep a queue';
  };
  const next: Choice = ['Play next', enqueue(playNext, 'It will play next')];
  const add: Choice = ['Add to queue', enqueue(addToQueue, 'Added to the queue')];
  const remove: Choice = [
    'Remove from queue',
    () => {
      removeFromQueue(track.id);
      return 'Removed from the queue';
    },
  ];
  if (track.id === $track.get()?.id) return isQueued(track) ? [remove] : [];
  return [next, isQueued(track) ? remove : add];
}

function playedChoices({ id }: Track): Choice[] {
  const choice = (state: 'played' | 'unplayed'): Choice => [
    `Mark as ${state}`,
    () => {
      markPlayed(id, state === 'played');
      return `Marked as ${state}`;
    },
  ];
  const progress = $progress.get()[id];
  if (progress?.isPlayed) return [choice('unplayed')];
  return isUnfinished(progress) ? [choice('played'), choice('unplayed')] : [choice('played')];
}

function placeBeside(menu: HTMLElement, button: HTMLElement) {
  const { top, bottom, right } = button.getBoundingClientRect();
  const fitsBelow = bottom + menu.offsetHeight + MARGIN_PX < innerHeight;
  menu.style.top = `${scrollY + (fitsBelow ? bottom : top - menu.offsetHeight)}px`;
  menu.style.left = `${Math.max(MARGIN_PX, right - menu.offsetWidth)}px`;
}

function openMenu(button: HTMLButtonElement) {
  const track = trackBeside(button);
  if (!track || button.ariaExpanded === 'true') return;

  const menu = Object.assign(document.createElement('div'), {
    className: 'episode-menu',
    popover: 'auto',
    role: 'group',
    ariaLabel: track.title,
  });
  const choices = [...queueChoices(track), ...downloadChoices(button), ...playedChoices(track)];
  for (const [label, act] of choices) {
    const item = Object.assign(document.createElement('button'), { className: 'button' });
    item.append(label);
    item.addEventListener('click', () => {
      menu.hidePopover();
      showSnackbar(act());
    });
    menu.append(item);
  }
  menu.addEventListener('toggle', ({ newState }) => {
    button.ariaExpanded = String(newState === 'open');
    // The browser then closes the menu when its button is pressed again.
    button.popoverTargetElement = newState === 'open' ? menu : null;
    if (newState === 'closed') menu.remove();
  });
  button.after(menu);
  menu.showPopover();
  placeBeside(menu, button);
  menu.querySelector('button')?.focus();
}

export function startEpisodeMenus() {
  document.addEventListener('skywave:tap', ({ target }) => {
    if (target instanceof HTMLButtonElement && 'episodeMenu' in target.dataset) openMenu(target);
  });
}
