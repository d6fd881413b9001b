import { usersById } from '../accounts/index.ts';
import { episodesById, requireEpisode, visibleEpisodes } from '../episodes/index.ts';
import { notify } from '../notifications/index.ts';
import type { Database } from '../platform/database/index.ts';
import { mapPage, paginate, type PageQuery } from '../platform/http/pagination.ts';
import type { Viewer } from '../platform/http/route.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { changeActivity } from '../site/index.ts';
import { creatorsOf } from './creators.ts';
import type { Like } from './schemas.ts';

/** The count moves only with a row that came or went, so a repeated tap changes nothing. */
export const setLike = (db: Database, viewer: Viewer, episodeId: string, isLiked: boolean) =>
  changeActivity(db, async (trx): Promise<Like> => {
    const episode = await requireEpisode(trx, viewer, episodeId);
    const pair = { user_id: viewer.id, episode_id: episodeId };
    const changed = await (
      isLiked
        ? trx
            .insertInto('likes')
            .values({ ...pair, id: newId(), created_at: Date.now() })
            .onConflict((conflict) => conflict.doNothing())
            .returning('id')
        : trx
            .deleteFrom('likes')
            .where((eb) => eb.and(pair))
            .returning('id')
    ).execute();
    const { like_count } = await trx
      .updateTable('episodes')
      .set((eb) => ({ like_count: eb('like_count', isLiked ? '+' : '-', changed.length) }))
      .where('id', '=', episodeId)
      .returning('like_count')
      .executeTakeFirstOrThrow();
    if (isLiked && changed.length > 0) {
      await notify(trx, viewer.id, await creatorsOf(trx, episode), { kind: 'like', episodeId });
    }
    return { episode_id: episodeId, is_liked: isLiked, like_count };
  });

export async function listLikers(
  db: Database,
  viewer: Viewer | null,
  episodeId: string,
  query: PageQuery,
) {
  await requireEpisode(db, viewer, episodeId);
  const likes = db
    .selectFrom('likes')
    .select(['id', 'user_id'])
    .where('episode_id', '=', episodeId);
  const page = await paginate(likes, 'likes.created_at', query, ({ user_id }) => user_id);
  const users = await usersById(db, page.data);
  return mapPage(page, (id) => users.get(id));
}

/** The member's likes of episodes that are public. */
export const likesOf = (db: Database, userId: string) =>
  visibleEpisodes(db, null)
    .innerJoin('likes', 'likes.episode_id', 'episodes.id')
    .where('likes.user_id', '=', userId);

export async function listLikedEpisodes(
  platform: Platform,
  viewer: Viewer | null,
  userId: string,
  query: PageQuery,
) {
  const likes = likesOf(platform.db, userId).select(['likes.id', 'likes.episode_id']);
  const page = await paginate(likes, 'likes.created_at', query, ({ episode_id }) => episode_id);
  const episodes = await episodesById(platform, viewer, page.data);
  return mapPage(page, (id) => episodes.get(id));
}
