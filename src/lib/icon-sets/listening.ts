// The icons that scripts draw on public pages, which are spared the rest. Tabler Icons (MIT).
import back from '@tabler/icons/outline/rewind-backward-15.svg?raw';
import check from '@tabler/icons/outline/check.svg?raw';
import close from '@tabler/icons/outline/x.svg?raw';
import down from '@tabler/icons/outline/chevron-down.svg?raw';
import forward from '@tabler/icons/outline/rewind-forward-30.svg?raw';
import grip from '@tabler/icons/outline/grip-vertical.svg?raw';
import like from '@tabler/icons/outline/heart.svg?raw';
import liked from '@tabler/icons/filled/heart.svg?raw';
import link from '@tabler/icons/outline/link.svg?raw';
import more from '@tabler/icons/outline/dots.svg?raw';
import muted from '@tabler/icons/outline/volume-3.svg?raw';
import next from '@tabler/icons/filled/player-skip-forward.svg?raw';
import pause from '@tabler/icons/filled/player-pause.svg?raw';
import play from '@tabler/icons/filled/player-play.svg?raw';
import plus from '@tabler/icons/outline/plus.svg?raw';
import previous from '@tabler/icons/filled/player-skip-back.svg?raw';
import share from '@tabler/icons/outline/share-2.svg?raw';
import sleep from '@tabler/icons/outline/moon.svg?raw';
import up from '@tabler/icons/outline/chevron-up.svg?raw';
import volume from '@tabler/icons/outline/volume.svg?raw';
import warning from '@tabler/icons/outline/alert-triangle.svg?raw';
import { iconSet } from './shapes.ts';

// prettier-ignore
export const LISTENING_FILES = {
  back, check, close, down, forward, grip, like, liked, link, more, muted, next, pause, play,
  plus, previous, share, sleep, up, volume, warning,
};

export type IconName = keyof typeof LISTENING_FILES;

export const iconOf = iconSet(LISTENING_FILES);
