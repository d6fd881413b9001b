import type { Feature } from '../platform/http/route.ts';
import { compareCopied } from './comparison-job.ts';
import { copyEpisodes } from './copying/job.ts';
import { routes } from './routes.ts';
import { watchMoves } from './watch.ts';

export const moveIn: Feature = {
  name: 'Moving in',
  routes,
  jobs: [copyEpisodes, compareCopied, watchMoves],
};

export type { MoveIn, MoveInPlan } from './schemas.ts';
