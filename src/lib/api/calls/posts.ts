import type { Post } from '../../../../api/posts/index.ts';
import { segment, type Client } from '../client.ts';
import type { Page, PageQuery } from '../types.ts';

export type { Post };

type PostQuery = PageQuery & { user_id?: string; role?: string };

export const postsCalls = ({ get, post, delete: remove }: Client) => ({
  list: (query: PostQuery) => get<Page<Post>>('/posts', query),
  get: (id?: string) => get<Post>(`/posts/${segment(id)}`),
  create: (fields: object) => post<Post>('/posts', fields),
  update: (id: string, fields: object) => post<Post>(`/posts/${segment(id)}`, fields),
  delete: (id: string) => remove(`/posts/${segment(id)}`),
  preview: async (body: string) =>
    (await post<Pick<Post, 'body_html'>>('/posts/preview', { body })).body_html,
});
