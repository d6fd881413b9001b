import { accounts } from './accounts.ts';
import { community } from './community.ts';
import { episodes } from './episodes.ts';
import { live } from './live.ts';
import { moving } from './moving.ts';
import { podcasts } from './podcasts.ts';
import { programs } from './programs.ts';

export const TABLE = { accounts, programs, episodes, community, live, podcasts, moving };
