import type { Feature } from '../platform/http/route.ts';
import type { Inventory } from '../platform/inventory.ts';
import { enqueue, type Job } from '../platform/jobs/job.ts';
import { trashPurging } from '../platform/trash.ts';
import { DAY_MS, MINUTE_MS } from '../platform/units.ts';
import { expireLeftovers } from './expiry.ts';
import { purgeTrash } from './purge.ts';
import { routes } from './routes.ts';
import { sweepStorage } from './sweep.ts';

export function createCleanUp(inventory: Inventory): Feature {
  const purge: Job<null> = {
    ...trashPurging,
    everyMs: 5 * MINUTE_MS,
    run: (platform, _, signal) => purgeTrash(platform, inventory, { signal }),
  };
  const sweep: Job<null> = {
    kind: 'clean-up.sweep',
    everyMs: DAY_MS,
    async run(platform, _, signal) {
      await sweepStorage(platform, inventory, { signal });
      // After a long stop, the purge has been waiting for this.
      await enqueue(platform.db, trashPurging, null);
    },
  };
  return { name: 'Clean-up', routes, jobs: [purge, sweep, expireLeftovers] };
}

export { confirmPurge, purgeTrash, releaseTrash } from './purge.ts';
export { countFiles, describeFiles, HOW_TO_CONFIRM } from './refusals.ts';
export { getCleanUpState, listTrash, type CleanUpState } from './state.ts';
export { sweepStorage };
