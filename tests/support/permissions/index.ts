import { accounts } from './accounts.ts';
import { admin } from './admin.ts';
import { analytics } from './analytics.ts';
import { chapters } from './chapters.ts';
import { community } from './community.ts';
import { dashboard } from './dashboard.ts';
import { episodes } from './episodes.ts';
import { live } from './live.ts';
import { moving } from './moving.ts';
import { operations } from './operations.ts';
import { podcasts } from './podcasts.ts';
import { processing } from './processing.ts';
import { programs } from './programs.ts';

export const TABLE = {
  accounts,
  programs,
  episodes,
  processing,
  chapters,
  community,
  live,
  podcasts,
  moving,
  analytics,
  dashboard,
  admin,
  operations,
};
