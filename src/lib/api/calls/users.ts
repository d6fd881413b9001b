import { segment, type Client } from '../client.ts';
import type { Page, PageQuery, User } from '../types.ts';

export const usersCalls = ({ get }: Client) => ({
  list: (query: PageQuery) => get<Page<User>>('/users', query),
  get: (id?: string) => get<User>(`/users/${segment(id)}`),
});
