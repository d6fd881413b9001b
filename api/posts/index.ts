import type { Feature } from '../platform/http/route.ts';
import { routes } from './routes.ts';

export const posts: Feature = { name: 'Posts', routes };

export { getPost, postsById, publicPosts } from './queries.ts';
export { postSchema, type Post } from './schemas.ts';
export { deletePost } from './posts.ts';
