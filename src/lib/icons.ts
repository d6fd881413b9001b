// Tabler Icons (MIT).
import ascending from '@tabler/icons/outline/arrow-up.svg?raw';
import descending from '@tabler/icons/outline/arrow-down.svg?raw';
import chart from '@tabler/icons/outline/chart-bar.svg?raw';
import code from '@tabler/icons/outline/code.svg?raw';
import storage from '@tabler/icons/outline/database.svg?raw';
import help from '@tabler/icons/outline/help-circle.svg?raw';
import chapters from '@tabler/icons/outline/list-numbers.svg?raw';
import position from '@tabler/icons/outline/clock-down.svg?raw';
import admin from '@tabler/icons/outline/shield.svg?raw';
import offline from '@tabler/icons/outline/wifi-off.svg?raw';
import sound from '@tabler/icons/outline/wave-sine.svg?raw';
import publish from '@tabler/icons/outline/send.svg?raw';
import unpublish from '@tabler/icons/outline/eye-off.svg?raw';
import post from '@tabler/icons/outline/article.svg?raw';
import block from '@tabler/icons/outline/ban.svg?raw';
import bell from '@tabler/icons/outline/bell.svg?raw';
import flag from '@tabler/icons/outline/flag.svg?raw';
import comment from '@tabler/icons/outline/message-circle.svg?raw';
import search from '@tabler/icons/outline/search.svg?raw';
import settings from '@tabler/icons/outline/settings.svg?raw';
import announcement from '@tabler/icons/outline/speakerphone.svg?raw';
import brand from '@tabler/icons/outline/broadcast.svg?raw';
import calendar from '@tabler/icons/outline/calendar-week.svg?raw';
import left from '@tabler/icons/outline/chevron-left.svg?raw';
import right from '@tabler/icons/outline/chevron-right.svg?raw';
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
import signOut from '@tabler/icons/outline/logout.svg?raw';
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
import feed from '@tabler/icons/outline/rss.svg?raw';
import trash from '@tabler/icons/outline/trash.svg?raw';
import upload from '@tabler/icons/outline/upload.svg?raw';
import person from '@tabler/icons/outline/user.svg?raw';
import people from '@tabler/icons/outline/users.svg?raw';
import { LISTENING_FILES } from './icon-sets/listening.ts';
import { iconSet } from './icon-sets/shapes.ts';

// prettier-ignore
const FILES = {
  ...LISTENING_FILES,
  admin, announcement, ascending, bell, block, brand, calendar, chapters, chart, code, comment,
  copy, descending, download, drawer, edit, episodes, error, feed, flag, help, home,
  info, key, left, mail, moveIn, moveOut, offline, outside, palette, people, person,
  picture, position, post, programs, publish, record, refresh, right, search, settings, signOut,
  sound, storage, studio, success, transcript, trash, unpublish, upload,
};

export type IconName = keyof typeof FILES;

export const iconOf = iconSet(FILES);
