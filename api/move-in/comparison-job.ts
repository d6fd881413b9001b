import type { Database } from '../platform/database/index.ts';
import { enqueue, type Job } from '../platform/jobs/job.ts';
import { recordComparison } from './comparison.ts';
import { findMove } from './queries.ts';

export const compareCopied: Job<{ programId: string }> = {
  kind: 'move-in.compare',
  async run(platform, { programId }, signal) {
    const move = await findMove(platform.db, programId);
    if (move?.moved_at === null && !move.comparison) {
      await recordComparison(platform, programId, signal);
    }
  },
};

/** Does so only once no episode is waiting. */
export async function queueComparison(db: Database, programId: string) {
  const waiting = await db
    .selectFrom('move_in_copies')
    .select('id')
    .where((eb) => eb.and({ program_id: programId, state: 'waiting' }))
    .limit(1)
    .executeTakeFirst();
  if (!waiting) await enqueue(db, compareCopied, { programId });
}
