import { segment, type Client } from '../client.ts';
import type { Page, PageQuery, Program } from '../types.ts';

export const programsCalls = ({ get, post }: Client) => ({
  list: (query: PageQuery) => get<Page<Program>>('/programs', query),
  ofMember: (query: PageQuery & { user_id?: string }) =>
    get<Page<Program>>('/user/programs', query),
  get: (id?: string) => get<Program>(`/programs/${segment(id)}`),
  genres: async () => (await get<{ data: string[] }>('/genres')).data,
  create: (fields: object) => post<Program>('/programs', fields),
  update: (fields: object) => post<Program>('/programs/update', fields),
  delete: (id: string) => post('/programs/delete', { id }),
});
