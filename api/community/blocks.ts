import type { Database } from '../platform/database/index.ts';
import type { PageQuery } from '../platform/http/pagination.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import { pageOfMembers } from './member-lists.ts';

export async function isBlockedBy(db: Database, userId: string, blockerIds: string[]) {
  if (blockerIds.length === 0) return false;
  const blocks = db.selectFrom('blocks').select('id').where('blocked_id', '=', userId);
  return (await blocks.where('blocker_id', 'in', blockerIds).executeTakeFirst()) !== undefined;
}

/** The refusal does not say who has blocked them. */
export async function requireUnblocked(
  db: Database,
  viewer: Viewer,
  blockerIds: string[],
  action: string,
) {
  if (await isBlockedBy(db, viewer.id, blockerIds)) throw new Problem(403, `You cannot ${action}.`);
}

export function listBlocked(db: Database, viewer: Viewer, query: PageQuery) {
  const blocks = db
    .selectFrom('blocks')
    .select(['id', 'created_at', 'blocked_id as member_id'])
    .where('blocker_id', '=', viewer.id);
  return pageOfMembers(db, blocks, query);
}
