import type { SelectQueryBuilder } from 'kysely';
import type { Database } from '../platform/database/index.ts';
import { isPublic } from '../programs/index.ts';
import { followsOf } from './follow-lists.ts';
import { likesOf } from './likes.ts';
import type { UserStats } from './schemas.ts';

async function count<Db, From extends keyof Db>(rows: SelectQueryBuilder<Db, From, object>) {
  const counted = rows.select((eb) => eb.fn.countAll<number>().as('count'));
  return ((await counted.executeTakeFirstOrThrow()) as { count: number }).count;
}

/** It counts only what is public, whoever asks. */
export async function statsOf(
  db: Database,
  { id, follower_count }: { id: string; follower_count: number },
): Promise<UserStats> {
  const episodes = await db
    .selectFrom('published_counts as counts')
    .innerJoin('programs', 'programs.id', 'counts.program_id')
    .select((eb) => [
      eb.fn.sum<number | null>('counts.episodes').as('count'),
      eb.fn.sum<number | null>('counts.likes').as('likes'),
    ])
    .where('counts.author_id', '=', id)
    .where(isPublic)
    .executeTakeFirstOrThrow();
  const programs = db
    .selectFrom('programs')
    .innerJoin('program_members', 'program_members.program_id', 'programs.id')
    .where('program_members.user_id', '=', id)
    .where(isPublic);
  return {
    program_count: await count(programs),
    episode_count: episodes.count ?? 0,
    post_count: await count(db.selectFrom('posts').where('author_id', '=', id)),
    liked_count: await count(likesOf(db, id)),
    like_count: episodes.likes ?? 0,
    follower_count,
    following_count: await count(followsOf(db, id)),
  };
}
