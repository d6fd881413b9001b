import { episodesById, requireEpisode, visibleEpisodes } from '../episodes/index.ts';
import { notify } from '../notifications/index.ts';
import type { Database } from '../platform/database/index.ts';
import { mapPage, paginate, type PageQuery } from '../platform/http/pagination.ts';
import type { Viewer } from '../platform/http/route.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/index.ts';
import { changeActivity } from '../site/index.ts';
import { creatorsOf } from './creators.ts';
import { pageOfMembers } from './member-lists.ts';
import type { Like } from './schemas.ts';

/** Call it only with the number of rows that came or went, so that a repeated tap changes nothing. */
const moveCount = (trx: Database, episodeId: string, by: number) =>
  trx
    .updateTable('episodes')
    .set((eb) => ({ like_count: eb('like_count', '+', by) }))
    .where('id', '=', episodeId)
    .returning(['id as episode_id', 'like_count'])
    .executeTakeFirstOrThrow();

export const like = (db: Database, viewer: Viewer, episodeId: string) =>
  changeActivity(db, async (trx): Promise<Like> => {
    const episode = await requireEpisode(trx, viewer, episodeId);
    const added = await trx
      .insertInto('likes')
      .values({ id: newId(), user_id: viewer.id, episode_id: episodeId, created_at: Date.now() })
      .onConflict((conflict) => conflict.doNothing())
      .returning('id')
      .execute();
    if (added.length > 0) {
      await notify(trx, viewer.id, await creatorsOf(trx, episode), { kind: 'like', episodeId });
    }
    return { ...(await moveCount(trx, episodeId, added.length)), is_liked: true };
  });

/** It works on a hidden episode too, but only for a member who has liked it. */
export const unlike = (db: Database, viewer: Viewer, episodeId: string) =>
  changeActivity(db, async (trx): Promise<Like> => {
    const removed = await trx
      .deleteFrom('likes')
      .where((eb) => eb.and({ user_id: viewer.id, episode_id: episodeId }))
      .returning('id')
      .execute();
    if (removed.length === 0) await requireEpisode(trx, viewer, episodeId);
    return { ...(await moveCount(trx, episodeId, -removed.length)), is_liked: false };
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
    .select(['id', 'created_at', 'user_id as member_id'])
    .where('episode_id', '=', episodeId);
  return pageOfMembers(db, likes, query);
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
