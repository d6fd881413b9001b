import type { Job } from '../platform/jobs/job.ts';
import { MINUTE_MS } from '../platform/units.ts';
import { queueComparison } from './comparison-job.ts';
import { catchUp, checkRedirect } from './move.ts';
import type { OldAddress } from './old-address.ts';
import { findMove, updateMove } from './queries.ts';

/** Follows each mirror until its cut-over, for new episodes and for a redirect that came early. */
export const watchMoves: Job<null> = {
  kind: 'move-in.watch',
  everyMs: MINUTE_MS,
  async run(platform, _, signal) {
    const { db } = platform;
    const moves = await db
      .selectFrom('moves_in')
      .innerJoin('podcasts', 'podcasts.id', 'moves_in.program_id')
      .select(['id', 'comparison', 'redirect', 'outcome', 'refreshed_at'])
      .where('moved_at', 'is', null)
      .execute();

    for (const { id, comparison, redirect, outcome, refreshed_at } of moves) {
      await db.transaction().execute(async (trx) => {
        if ((await findMove(trx, id)) && (await catchUp(trx, id))) {
          await updateMove(trx, id).set({ comparison: null }).execute();
        }
      });
      // The last episode that was waiting may have been deleted instead of copied.
      if (!comparison) await queueComparison(db, id);
      // A redirect to this site shows as a refresh that failed.
      const checkedAt = redirect ? (JSON.parse(redirect) as OldAddress).checkedAt : 0;
      if (outcome === 'failed' && checkedAt < refreshed_at)
        await checkRedirect(platform, id, signal);
    }
  },
};
