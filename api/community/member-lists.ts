import type { AliasableExpression } from 'kysely';
import { usersById } from '../accounts/index.ts';
import type { Database } from '../platform/database/index.ts';
import { mapPage, paginate, type PageQuery } from '../platform/http/pagination.ts';

/** The members that follows, likes or blocks name. Suspended ones take up no place in the page. */
export async function pageOfMembers(
  db: Database,
  rows: AliasableExpression<{ id: string; created_at: number; member_id: string }>,
  query: PageQuery,
) {
  const listed = db
    .selectFrom(rows.as('listed'))
    .innerJoin('users', 'users.id', 'listed.member_id')
    .select(['listed.id', 'listed.member_id'])
    .where('users.suspended', '=', 0);
  const page = await paginate(listed, 'listed.created_at', query, (row) => row.member_id);
  const users = await usersById(db, page.data);
  return mapPage(page, (id) => users.get(id));
}
