import { accounts } from './accounts.ts';
import { admin } from './admin.ts';
import { analytics } from './analytics.ts';
import { chapters } from './chapters.ts';
import { community } from './community.ts';
import { dashboard } from './dashboard.ts';
import { episodes } from './episodes.ts';
import { listening } from './listening.ts';
import { live } from './live.ts';
import { moving } from './moving.ts';
import { offline } from './offline.ts';
import { operations } from './operations.ts';
import { podcasts } from './podcasts.ts';
import { processing } from './processing.ts';
import { programs } from './programs.ts';
import { push } from './push.ts';

export const TABLE = {
  accounts,
  programs,
  episodes,
  processing,
  chapters,
  community,
  listening,
  offline,
  push,
  live,
  podcasts,
  moving,
  analytics,
  dashboard,
  admin,
  operations,
};
