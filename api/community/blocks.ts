import { usersById } from '../accounts/index.ts';
import type { Database } from '../platform/database/index.ts';
import { mapPage, paginate, type PageQuery } from '../platform/http/pagination.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';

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

export async function listBlocked(db: Database, viewer: Viewer, query: PageQuery) {
  const blocks = db
    .selectFrom('blocks')
    .select(['id', 'blocked_id'])
    .where('blocker_id', '=', viewer.id);
  const page = await paginate(blocks, 'blocks.created_at', query, ({ blocked_id }) => blocked_id);
  const users = await usersById(db, page.data);
  return mapPage(page, (id) => users.get(id));
}
