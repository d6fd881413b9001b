import type { Database } from '../../platform/database/index.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { byNumber, byText, tablePage, type TablePage } from '../../platform/http/table.ts';
import { isoTime } from '../../platform/units.ts';
import type { PostRow, PostTableQuery } from '../schemas.ts';

const TABLE = {
  id: 'posts.id',
  searched: ['posts.title', 'posts.body'],
  sorts: {
    created: byNumber('posts.created_at'),
    updated: byNumber('posts.updated_at'),
    title: byText('posts.title'),
  },
};

export async function postTable(
  db: Database,
  viewer: Viewer,
  query: PostTableQuery,
): Promise<TablePage<PostRow>> {
  const matching = db.selectFrom('posts').where('author_id', '=', viewer.id);
  const shown = db
    .selectFrom('posts')
    .select(['id', 'title', 'summary', 'created_at', 'updated_at']);
  const page = await tablePage(db, { matching, shown }, TABLE, query);
  const data = page.data.map(({ id, title, summary, created_at, updated_at }) => ({
    id,
    title,
    summary,
    created_at: isoTime(created_at),
    updated_at: isoTime(updated_at),
  }));
  return { ...page, data };
}
