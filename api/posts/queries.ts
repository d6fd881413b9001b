import type { InferResult } from 'kysely';
import { requirePublicUser, usersById } from '../accounts/index.ts';
import { pictureSizes } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import { paginate, type Page } from '../platform/http/pagination.ts';
import { notFound } from '../platform/http/problem.ts';
import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { lookUp } from '../platform/lookup.ts';
import { isoTime } from '../platform/units.ts';
import type { Post, PostFilter } from './schemas.ts';

/** A suspended member's posts go off the site with them. Every read starts here. */
export const publicPosts = (db: Database) =>
  db
    .selectFrom('posts')
    .innerJoin('users as author', 'author.id', 'posts.author_id')
    .where('author.suspended', '=', 0);

export const permissionsOf = (viewer: Viewer | null, post: { author_id: string }) => ({
  edit: viewer?.id === post.author_id,
  delete: viewer?.id === post.author_id || viewer?.role === 'admin',
});

const selectPosts = (db: Database) =>
  publicPosts(db)
    .leftJoin('pictures', 'pictures.id', 'posts.picture_id')
    .selectAll('posts')
    .select(['pictures.width', 'pictures.height']);

type PostRow = InferResult<ReturnType<typeof selectPosts>>[number];

function presentPicture(siteUrl: string, { picture_id, picture_alt, width, height }: PostRow) {
  if (!picture_id || !width || !height) return null;
  const sizes = pictureSizes('picture', picture_id, width);
  return { alt: picture_alt, width, height, url: `${siteUrl}${sizes.at(-1)?.path ?? ''}`, sizes };
}

async function present({ db, config }: Platform, viewer: Viewer | null, rows: PostRow[]) {
  const authors = await usersById(
    db,
    rows.map(({ author_id }) => author_id),
  );
  return rows.flatMap((row): Post | [] => {
    const author = authors.get(row.author_id);
    if (!author) return [];
    return {
      id: row.id,
      author,
      title: row.title,
      body: row.body,
      body_html: row.body_html,
      summary: row.summary,
      picture: presentPicture(config.siteUrl, row),
      is_announcement: author.role === 'admin',
      permissions: permissionsOf(viewer, row),
      created_at: isoTime(row.created_at),
      edited_at: row.updated_at === row.created_at ? null : isoTime(row.updated_at),
    };
  });
}

export async function requirePost(db: Database, id: string) {
  const row = await selectPosts(db).where('posts.id', '=', id).executeTakeFirst();
  if (!row) throw notFound('post');
  return row;
}

export const postsById = (platform: Platform, viewer: Viewer | null, ids: (string | null)[]) =>
  lookUp(ids, async (wanted) =>
    present(
      platform,
      viewer,
      await selectPosts(platform.db).where('posts.id', 'in', wanted).execute(),
    ),
  );

export async function getPost(platform: Platform, viewer: Viewer | null, id: string) {
  const [post] = await present(platform, viewer, [await requirePost(platform.db, id)]);
  if (!post) throw notFound('post');
  return post;
}

export async function listPosts(
  platform: Platform,
  viewer: Viewer | null,
  filter: PostFilter,
): Promise<Page<Post>> {
  let posts = selectPosts(platform.db);
  if (filter.role) posts = posts.where('author.role', '=', filter.role);
  if (filter.user_id) {
    const { id } = await requirePublicUser(platform.db, filter.user_id);
    posts = posts.where('posts.author_id', '=', id);
  }
  const page = await paginate(posts, 'posts.created_at', filter, (row) => row);
  return { ...page, data: await present(platform, viewer, page.data) };
}
