// Tabler Icons (MIT).
import ascending from '@tabler/icons/outline/arrow-up.svg?raw';
import descending from '@tabler/icons/outline/arrow-down.svg?raw';
import down from '@tabler/icons/outline/chevron-down.svg?raw';
import grip from '@tabler/icons/outline/grip-vertical.svg?raw';
import sleep from '@tabler/icons/outline/moon.svg?raw';
import previous from '@tabler/icons/filled/player-skip-back.svg?raw';
import next from '@tabler/icons/filled/player-skip-forward.svg?raw';
import chart from '@tabler/icons/outline/chart-bar.svg?raw';
import code from '@tabler/icons/outline/code.svg?raw';
import storage from '@tabler/icons/outline/database.svg?raw';
import help from '@tabler/icons/outline/help-circle.svg?raw';
import history from '@tabler/icons/outline/history.svg?raw';
import chapters from '@tabler/icons/outline/list-numbers.svg?raw';
import position from '@tabler/icons/outline/clock-down.svg?raw';
import trim from '@tabler/icons/outline/scissors.svg?raw';
import share from '@tabler/icons/outline/share-2.svg?raw';
import admin from '@tabler/icons/outline/shield.svg?raw';
import offline from '@tabler/icons/outline/wifi-off.svg?raw';
import sound from '@tabler/icons/outline/wave-sine.svg?raw';
import publish from '@tabler/icons/outline/send.svg?raw';
import unpublish from '@tabler/icons/outline/eye-off.svg?raw';
import liked from '@tabler/icons/filled/heart.svg?raw';
import post from '@tabler/icons/outline/article.svg?raw';
import block from '@tabler/icons/outline/ban.svg?raw';
import bell from '@tabler/icons/outline/bell.svg?raw';
import check from '@tabler/icons/outline/check.svg?raw';
import more from '@tabler/icons/outline/dots.svg?raw';
import flag from '@tabler/icons/outline/flag.svg?raw';
import like from '@tabler/icons/outline/heart.svg?raw';
import comment from '@tabler/icons/outline/message-circle.svg?raw';
import search from '@tabler/icons/outline/search.svg?raw';
import settings from '@tabler/icons/outline/settings.svg?raw';
import announcement from '@tabler/icons/outline/speakerphone.svg?raw';
import pause from '@tabler/icons/filled/player-pause.svg?raw';
import play from '@tabler/icons/filled/player-play.svg?raw';
import warning from '@tabler/icons/outline/alert-triangle.svg?raw';
import brand from '@tabler/icons/outline/broadcast.svg?raw';
import calendar from '@tabler/icons/outline/calendar-week.svg?raw';
import left from '@tabler/icons/outline/chevron-left.svg?raw';
import right from '@tabler/icons/outline/chevron-right.svg?raw';
import up from '@tabler/icons/outline/chevron-up.svg?raw';
import success from '@tabler/icons/outline/circle-check.svg?raw';
import record from '@tabler/icons/outline/circle-dot.svg?raw';
import copy from '@tabler/icons/outline/copy.svg?raw';
import download from '@tabler/icons/outline/download.svg?raw';
import error from '@tabler/icons/outline/exclamation-circle.svg?raw';
import episodes from '@tabler/icons/outline/headphones.svg?raw';
import home from '@tabler/icons/outline/home.svg?raw';
import info from '@tabler/icons/outline/info-circle.svg?raw';
import key from '@tabler/icons/outline/key.svg?raw';
import programs from '@tabler/icons/outline/layout-grid.svg?raw';
import drawer from '@tabler/icons/outline/layout-sidebar.svg?raw';
import link from '@tabler/icons/outline/link.svg?raw';
import signOut from '@tabler/icons/outline/logout.svg?raw';
import lock from '@tabler/icons/outline/lock.svg?raw';
import mail from '@tabler/icons/outline/mail.svg?raw';
import moveOut from '@tabler/icons/outline/package-export.svg?raw';
import moveIn from '@tabler/icons/outline/package-import.svg?raw';
import refresh from '@tabler/icons/outline/refresh.svg?raw';
import outside from '@tabler/icons/outline/external-link.svg?raw';
import transcript from '@tabler/icons/outline/file-text.svg?raw';
import studio from '@tabler/icons/outline/microphone.svg?raw';
import palette from '@tabler/icons/outline/palette.svg?raw';
import edit from '@tabler/icons/outline/pencil.svg?raw';
import picture from '@tabler/icons/outline/photo.svg?raw';
import plus from '@tabler/icons/outline/plus.svg?raw';
import back from '@tabler/icons/outline/rewind-backward-15.svg?raw';
import forward from '@tabler/icons/outline/rewind-forward-30.svg?raw';
import feed from '@tabler/icons/outline/rss.svg?raw';
import trash from '@tabler/icons/outline/trash.svg?raw';
import upload from '@tabler/icons/outline/upload.svg?raw';
import person from '@tabler/icons/outline/user.svg?raw';
import people from '@tabler/icons/outline/users.svg?raw';
import muted from '@tabler/icons/outline/volume-3.svg?raw';
import volume from '@tabler/icons/outline/volume.svg?raw';
import close from '@tabler/icons/outline/x.svg?raw';

// prettier-ignore
const FILES = {
  back, brand, calendar, close, copy, download, drawer, edit, episodes, error, feed, forward, home,
  info, key, left, link, lock, mail, moveIn, moveOut, muted, outside, palette, pause, people,
  person, picture, play, plus, programs, record, refresh, right, signOut, studio, success,
  transcript, trash, up, upload, volume, warning,
  down, grip, next, previous, sleep,
  publish, unpublish,
  offline,
  announcement, bell, block, check, comment, flag, like, liked, more, post, search, settings,
  admin, ascending, chapters, chart, code, descending, help, history, share, sound, storage, trim,
  position,
};

export type IconName = keyof typeof FILES;

/** The icon's shapes without its own `svg` element and blank frame, and the class that paints them. */
export const iconOf = (name: IconName) => (prepared[name] ??= prepare(FILES[name]));

const prepared: Partial<Record<IconName, ReturnType<typeof prepare>>> = {};

function prepare(file: string) {
  return {
    className: file.includes('fill="currentColor"\n') ? 'icon icon-filled' : 'icon',
    shapes: file.replace(/<\/?svg[^>]*>|<path stroke="none"[^>]*>|\n\s*/g, ''),
  };
}
