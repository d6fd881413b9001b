import type { Database } from '../platform/database/index.ts';
import { removeComments } from './comments/removal.ts';

/** Takes a member out of every count and thread. Call it just before their row is deleted. */
export async function withdrawMember(trx: Database, userId: string) {
  const liked = trx.selectFrom('likes').select('episode_id').where('user_id', '=', userId);
  await trx
    .updateTable('episodes')
    .set((eb) => ({ like_count: eb('like_count', '-', 1) }))
    .where('id', 'in', liked)
    .execute();

  const follows = trx.selectFrom('follows').where('follower_id', '=', userId);
  for (const kind of ['user', 'program'] as const) {
    await trx
      .updateTable(`${kind}s`)
      .set((eb) => ({ follower_count: eb('follower_count', '-', 1) }))
      .where('id', 'in', follows.select(`${kind}_id`).$castTo<{ id: string }>())
      .execute();
  }

  await removeComments(trx, { author_id: userId });
}
