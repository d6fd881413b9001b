// Which of a member's notifications still stand. The list and the count both start here.
import type { Database } from '../platform/database/index.ts';
import { isPublic } from '../programs/index.ts';
import { UNBLOCKABLE_KINDS } from './notices.ts';

export const shownTo = (db: Database, userId: string) =>
  db
    .selectFrom('notifications')
    .innerJoin('notices', 'notices.id', 'notifications.notice_id')
    .leftJoin('users as actor', 'actor.id', 'notices.actor_id')
    .leftJoin('programs', 'programs.id', 'notices.program_id')
    .leftJoin('episodes', 'episodes.id', 'notices.episode_id')
    .leftJoin('comments', 'comments.id', 'notices.comment_id')
    .where('notifications.user_id', '=', userId)
    .where((eb) => {
      const block = eb
        .selectFrom('blocks')
        .select('blocks.id')
        .where('blocks.blocker_id', '=', userId)
        .whereRef('blocks.blocked_id', '=', 'notices.actor_id');
      return eb.or([eb('notices.kind', 'in', UNBLOCKABLE_KINDS), eb.not(eb.exists(block))]);
    })
    .where((eb) => {
      const team = eb
        .selectFrom('program_members')
        .select('program_members.role')
        .where('program_members.user_id', '=', userId)
        .whereRef('program_members.program_id', '=', 'notices.program_id');
      const follow = eb
        .selectFrom('follows')
        .select('follows.id')
        .whereRef('follows.follower_id', '=', 'notices.actor_id');
      const like = eb
        .selectFrom('likes')
        .select('likes.id')
        .whereRef('likes.user_id', '=', 'notices.actor_id')
        .whereRef('likes.episode_id', '=', 'notices.episode_id');
      const admin = eb
        .selectFrom('users')
        .select('users.id')
        .where('users.id', '=', userId)
        .where('users.role', '=', 'admin');
      const openReport = eb
        .selectFrom('reports')
        .select('reports.id')
        .whereRef('reports.id', '=', 'notices.subject')
        .where('reports.closed_at', 'is', null);
      const isOpenRequest = eb.and([
        eb('notices.subject', '=', eb.ref('notices.program_id')),
        eb('programs.status', '=', 'pending'),
        eb.exists(admin),
      ]);
      const isActorPublic = eb('actor.suspended', '=', 0);
      const isReleased = eb.and([isPublic, eb('episodes.status', '=', 'published')]);
      const isFollowing = eb.or([
        eb('notices.program_id', 'is', null).and(
          eb.exists(follow.where('follows.user_id', '=', userId)),
        ),
        isPublic.and(eb.exists(follow.whereRef('follows.program_id', '=', 'notices.program_id'))),
      ]);

      return eb
        .case('notices.kind')
        .when('episode')
        .then(isReleased)
        .when('live')
        .then(isPublic)
        .when('decision')
        .then(eb.or([eb.exists(team), isOpenRequest]))
        .when('host')
        .then(eb.and([isActorPublic, eb.exists(team)]))
        .when('report')
        .then(eb.and([isActorPublic, eb.exists(admin), eb.exists(openReport)]))
        .when('follower')
        .then(eb.and([isActorPublic, isFollowing]))
        .when('like')
        .then(eb.and([isActorPublic, isReleased, eb.exists(like)]))
        .else(eb.and([isActorPublic, isReleased, eb('comments.author_id', 'is not', null)]))
        .end();
    });
