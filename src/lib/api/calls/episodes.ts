import { segment, type Client } from '../client.ts';
import type { Episode, Page, PageQuery } from '../types.ts';

type EpisodeQuery = PageQuery & {
  program_id?: string;
  user_id?: string;
  status?: Episode['status'];
};

export const episodesCalls = ({ get, post }: Client) => ({
  list: (query: EpisodeQuery) => get<Page<Episode>>('/episodes', query),
  publishedBy: (query: PageQuery & { user_id: string }) =>
    get<Page<Episode>>('/user/recent_episodes', query),
  /** Drafts and scheduled ones too. */
  mine: (query: PageQuery) => get<Page<Episode>>('/user/episodes', query),
  get: (id?: string) => get<Episode>(`/episodes/${segment(id)}`),
  moreFromProgram: (id: string, query: PageQuery) =>
    get<Page<Episode>>(`/episodes/${segment(id)}/latest`, query),
  moreFromSite: (id: string, query: PageQuery) =>
    get<Page<Episode>>(`/episodes/${segment(id)}/latest/net`, query),
  create: (fields: object) => post<Episode>('/episodes', fields),
  update: (fields: object) => post<Episode>('/episodes/update', fields),
  delete: (id: string) => post('/episodes/delete', { id }),
  previewNotes: async (description: string) =>
    (await post<{ description_html: string }>('/episodes/preview', { description }))
      .description_html,
});
