import { expressionBuilder } from 'kysely';
import type { Database } from '../../platform/database/index.ts';
import type { Tables } from '../../platform/database/schema.ts';

const eb = expressionBuilder<Tables, 'comments'>();

/**
 * Removes one comment or all of a member's, in four statements however many they are. A thread's
 * first comment stays, emptied, for as long as replies hang from it.
 */
export async function removeComments(trx: Database, which: { id: string } | { author_id: string }) {
  const isChosen = eb.and(which);
  const chosen = trx.selectFrom('comments').where(isChosen);

  const counts = chosen
    .select(['episode_id', eb.fn.countAll<number>().as('count')])
    .groupBy('episode_id');
  await trx
    .updateTable('episodes')
    .from(counts.as('gone'))
    .set((row) => ({ comment_count: row('comment_count', '-', row.ref('gone.count')) }))
    .whereRef('episodes.id', '=', 'gone.episode_id')
    .execute();

  const otherReplies = eb
    .selectFrom('comments as reply')
    .select('reply.id')
    .whereRef('reply.parent_id', '=', 'comments.id')
    .where(eb.not(isChosen));
  await trx
    .deleteFrom('comments')
    .where('id', 'in', chosen.select(eb.fn.coalesce('parent_id', 'id').as('thread_id')))
    .where(eb('author_id', 'is', null).or(isChosen))
    .where(eb.not(eb.exists(otherReplies)))
    .execute();

  await trx.deleteFrom('comments').where(isChosen).where('parent_id', 'is not', null).execute();
  const emptied = { author_id: null, body: '', at_seconds: null };
  await trx.updateTable('comments').set(emptied).where(isChosen).execute();
}
