import type { Database } from '../../platform/database/index.ts';
import type { Recipe } from '../recipe.ts';

export interface TimedComment {
  id: string;
  at_seconds: number;
}

/** Gives those that the trim cuts off, which lose their time. */
export async function moveComments(
  trx: Database,
  episodeId: string,
  offset: number,
  next: Recipe,
  waiting: TimedComment[],
) {
  const timed = await trx
    .selectFrom('comments')
    .select(['id', 'at_seconds'])
    .where('episode_id', '=', episodeId)
    .where('at_seconds', 'is not', null)
    .execute();
  const shown = timed.map(({ id, at_seconds }) => ({ id, at_seconds: (at_seconds ?? 0) + offset }));
  const cut: TimedComment[] = [];
  for (const comment of [...waiting, ...shown]) {
    const { id, at_seconds } = comment;
    const isKept = at_seconds >= next.start_seconds && at_seconds <= (next.end_seconds ?? Infinity);
    if (!isKept) cut.push(comment);
    await trx
      .updateTable('comments')
      .set({ at_seconds: isKept ? Math.round(at_seconds - next.start_seconds) : null })
      .where('id', '=', id)
      .execute();
  }
  return cut;
}
