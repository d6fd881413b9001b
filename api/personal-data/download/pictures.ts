import type { UserRow } from '../../accounts/index.ts';
import { largestPictureKey } from '../../media/index.ts';
import type { Database } from '../../platform/database/index.ts';
import { rowsOf } from './section.ts';

export const picturePath = (name: string) => `pictures/${name}.webp`;

/** The avatar and the pictures of posts, each in the largest size that is kept. */
export async function* picturesOf(db: Database, { id, avatar_id }: UserRow) {
  if (avatar_id) yield { path: picturePath('avatar'), key: largestPictureKey('avatar', avatar_id) };
  const posts = db
    .selectFrom('posts')
    .innerJoin('pictures', 'pictures.id', 'posts.picture_id')
    .select(['posts.id', 'pictures.id as picture_id', 'width'])
    .where('author_id', '=', id);
  for await (const post of rowsOf(posts, 'posts')) {
    yield {
      path: picturePath(post.id),
      key: largestPictureKey('picture', post.picture_id, post.width),
    };
  }
}
