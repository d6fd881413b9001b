import { announceEpisode } from '../notifications/index.ts';
import type { Database } from '../platform/database/index.ts';
import { invalid } from '../platform/http/problem.ts';
import { MESSAGES } from '../platform/http/validation.ts';
import { enqueue, type Job } from '../platform/jobs/job.ts';
import { MINUTE_MS } from '../platform/units.ts';
import { touchProgram } from '../programs/index.ts';
import { changeContent } from '../site/index.ts';
import type { Episode } from './schemas.ts';

interface Publication {
  status: Episode['status'];
  published_at: number | null;
}

/** A caller's "now" may be a little ahead of ours. */
const CLOCK_SKEW_MS = 5 * MINUTE_MS;

/** Works out an episode's status and date from what was asked and what it has now. */
export function decidePublication(asked: Partial<Publication>, current?: Publication): Publication {
  const now = Date.now();
  const status = asked.status ?? current?.status ?? 'published';
  const date =
    asked.published_at === undefined ? (current?.published_at ?? null) : asked.published_at;
  const isPast = date !== null && date <= now;

  if (status === 'scheduled') {
    if (date === null) throw invalid('published_at', MESSAGES.required);
    const isUnchanged = current?.status === status && current.published_at === date;
    if (isPast && !isUnchanged) throw invalid('published_at', 'Choose a time in the future');
    return { status, published_at: date };
  }
  // An episode that was out before keeps its date, so that a quick correction does not reorder it.
  if (status === 'draft') return { status, published_at: isPast ? date : null };

  // An outside episode may have no date, or one in the future, and an edit leaves it so.
  if (current?.status === status && date === current.published_at) {
    return { status, published_at: date };
  }
  if ((asked.published_at ?? 0) > now + CLOCK_SKEW_MS) {
    throw invalid(
      'published_at',
      'This time is in the future. To wait for it, set the status to "scheduled"',
    );
  }
  return { status, published_at: isPast ? date : now };
}

/** Looks at the episode as it is now, so the job of a schedule that has since changed does nothing. */
export const publishScheduled: Job<{ episodeId: string }> = {
  kind: 'episodes.publish-scheduled',
  run: ({ db }, { episodeId }) =>
    changeContent(db, async (trx) => {
      const published = await trx
        .updateTable('episodes')
        .set({ status: 'published', updated_at: Date.now() })
        .where((eb) => eb.and({ id: episodeId, status: 'scheduled' }))
        .where('published_at', '<=', Date.now())
        .returning('program_id')
        .executeTakeFirst();
      if (!published) return;
      await announceEpisode(trx, episodeId);
      await touchProgram(trx, published.program_id);
    }),
};

export async function awaitPublication(
  trx: Database,
  episodeId: string,
  { status, published_at }: Publication,
) {
  if (status === 'scheduled' && published_at)
    await enqueue(trx, publishScheduled, { episodeId }, published_at);
}
