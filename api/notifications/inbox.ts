import type { InferResult } from 'kysely';
import { usersById, type User } from '../accounts/index.ts';
import { presentCover } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { mapPage, paginate, type PageQuery } from '../platform/http/pagination.ts';
import { notFound } from '../platform/http/problem.ts';
import type { Platform } from '../platform/index.ts';
import { isoTime } from '../platform/units.ts';
import { MAX_UNREAD_COUNT, type Notification } from './schemas.ts';
import { shownTo } from './shown.ts';

const withDetails = (db: Database, userId: string) =>
  shownTo(db, userId)
    .leftJoin('images', 'images.id', 'programs.cover_id')
    .leftJoin('broadcasts', 'broadcasts.id', 'notices.broadcast_id')
    .select(['notifications.id', 'notifications.is_read', 'notifications.created_at'])
    .select([
      'notices.kind',
      'notices.subject',
      'notices.actor_id',
      'notices.status',
      'notices.reason',
    ])
    .select(['notices.program_id', 'programs.title as program_title', 'programs.cover_id'])
    .select(['images.color as cover_color', 'images.generated as cover_generated'])
    .select(['notices.episode_id', 'episodes.title as episode_title'])
    .select(['notices.broadcast_id', 'broadcasts.title as broadcast_title'])
    .select(['notices.comment_id', 'comments.parent_id', 'comments.body']);

type Row = InferResult<ReturnType<typeof withDetails>>[number];

function pathOf(
  { kind, subject, program_id, episode_id, comment_id, parent_id }: Row,
  actor?: User,
) {
  if (kind === 'decision' && subject === program_id) return '/admin/programs?status=pending';
  if (kind === 'report') return '/admin/reports';
  if (kind === 'host' && program_id) return `/programs/${program_id}/team`;
  if (episode_id && comment_id) {
    return `/episodes/${episode_id}/comments?thread=${parent_id ?? comment_id}#comment-${comment_id}`;
  }
  if (episode_id) return `/episodes/${episode_id}`;
  if (program_id && kind !== 'follower') {
    return `/programs/${program_id}${kind === 'decision' ? '/manage' : ''}`;
  }
  return actor ? `/users/${actor.user_id}` : '/notifications';
}

const titled = (id: string | null, title: string | null) =>
  id !== null && title !== null ? { id, title } : null;

function programOf(siteUrl: string, row: Row) {
  const { cover_id, cover_color, cover_generated } = row;
  const program = titled(row.program_id, row.program_title);
  if (!program || !cover_id || !cover_color || cover_generated === null) return null;
  return { ...program, cover: presentCover(siteUrl, { cover_id, cover_color, cover_generated }) };
}

function present({ config }: Platform, row: Row, users: Map<string, User>): Notification {
  const actor = users.get(row.actor_id ?? '');
  return {
    id: row.id,
    kind: row.kind,
    is_read: row.is_read === 1,
    path: pathOf(row, actor),
    actor: actor ?? null,
    program: programOf(config.siteUrl, row),
    episode: titled(row.episode_id, row.episode_title),
    broadcast: titled(row.broadcast_id, row.broadcast_title),
    comment: row.comment_id && row.body ? { id: row.comment_id, body: row.body } : null,
    decision: row.status && { status: row.status, reason: row.reason },
    created_at: isoTime(row.created_at),
  };
}

export async function listNotifications(platform: Platform, userId: string, query: PageQuery) {
  const { db } = platform;
  const page = await paginate(withDetails(db, userId), 'notifications.created_at', query, (r) => r);
  const actorIds = page.data.map(({ actor_id }) => actor_id);
  const users = await usersById(db, actorIds);
  return mapPage(page, (row) => present(platform, row, users));
}

export function countUnread(db: Database, userId: string) {
  const unread = shownTo(db, userId).select('notifications.id').where('is_read', '=', 0);
  return db
    .selectFrom(unread.limit(MAX_UNREAD_COUNT).as('unread'))
    .select((eb) => eb.fn.countAll<number>().as('unread_count'))
    .executeTakeFirstOrThrow();
}

const reading = (db: Database, userId: string) =>
  db
    .updateTable('notifications')
    .set({ is_read: 1 })
    .where((eb) => eb.and({ user_id: userId, is_read: 0 }));

export async function markRead(platform: Platform, userId: string, id: string) {
  const { db } = platform;
  const row = await withDetails(db, userId).where('notifications.id', '=', id).executeTakeFirst();
  if (!row) throw notFound('notification');
  await reading(db, userId).where('id', '=', id).execute();
  return present(platform, { ...row, is_read: 1 }, await usersById(db, [row.actor_id]));
}

export async function markAllRead(db: Database, userId: string) {
  await reading(db, userId).execute();
}

export async function deleteNotification(db: Database, userId: string, id: string) {
  const { numDeletedRows } = await db
    .deleteFrom('notifications')
    .where((eb) => eb.and({ id, user_id: userId }))
    .executeTakeFirstOrThrow();
  if (numDeletedRows === 0n) throw notFound('notification');
}
