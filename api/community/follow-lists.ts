import { usersById } from '../accounts/index.ts';
import type { Database } from '../platform/database/index.ts';
import { mapPage, paginate, type Page, type PageQuery } from '../platform/http/pagination.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { isPublic, programsById } from '../programs/index.ts';
import { pageOfMembers } from './member-lists.ts';
import type { Following } from './schemas.ts';

export function listFollowers(
  db: Database,
  of: { user_id: string } | { program_id: string },
  query: PageQuery,
) {
  const follows = db
    .selectFrom('follows')
    .select(['id', 'created_at', 'follower_id as member_id'])
    .where((eb) => eb.and(of));
  return pageOfMembers(db, follows, query);
}

/** The member's follows of what is on the site now. */
export const followsOf = (db: Database, userId: string) =>
  db
    .selectFrom('follows')
    .leftJoin('users', 'users.id', 'follows.user_id')
    .where('follows.follower_id', '=', userId)
    .where((eb) =>
      eb('users.suspended', '=', 0).or(
        eb.exists(
          eb
            .selectFrom('programs')
            .select('programs.id')
            .whereRef('programs.id', '=', 'follows.program_id')
            .where(isPublic),
        ),
      ),
    );

export async function listFollowing(
  platform: Platform,
  viewer: Viewer | null,
  userId: string,
  query: PageQuery & { target_type?: Following['target_type'] },
): Promise<Page<Following>> {
  const { target_type: type } = query;
  const all = followsOf(platform.db, userId).select(['follows.id', 'user_id', 'program_id']);
  const chosen = type ? all.where(`follows.${type}_id`, 'is not', null) : all;
  const page = await paginate(chosen, 'follows.created_at', query, (row) => row);
  const [users, programs] = await Promise.all([
    usersById(
      platform.db,
      page.data.map(({ user_id }) => user_id),
    ),
    programsById(
      platform,
      viewer,
      page.data.map(({ program_id }) => program_id),
    ),
  ]);
  return mapPage(page, ({ user_id, program_id }) => {
    const [user = null, program = null] = [
      users.get(user_id ?? ''),
      programs.get(program_id ?? ''),
    ];
    const target_id = (user ?? program)?.id;
    if (!target_id) return undefined;
    return {
      target_id,
      target_type: user ? ('user' as const) : ('program' as const),
      user,
      program,
    };
  });
}
