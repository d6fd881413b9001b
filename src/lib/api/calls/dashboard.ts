import type {
  BulkResult,
  Concern,
  EpisodeRow,
  Overview,
  PostRow,
  ProgramRow,
} from '../../../../api/dashboard/index.ts';
import type { Client } from '../client.ts';
import type { TablePage } from '../types.ts';

export type { BulkResult, Concern, EpisodeRow, Overview, PostRow, ProgramRow };

type Query = Partial<Record<string, string>>;

export function dashboardCalls({ get, post }: Client) {
  const bulk = (path: string) => (ids: string[]) => post<BulkResult>(`/dashboard/${path}`, { ids });
  return {
    overview: () => get<Overview>('/dashboard/overview'),
    programs: (query: Query) => get<TablePage<ProgramRow>>('/dashboard/programs', query),
    episodes: (query: Query) => get<TablePage<EpisodeRow>>('/dashboard/episodes', query),
    posts: (query: Query) => get<TablePage<PostRow>>('/dashboard/posts', query),
    publishEpisodes: bulk('episodes/publish'),
    unpublishEpisodes: bulk('episodes/unpublish'),
    deleteEpisodes: bulk('episodes/delete'),
    deletePrograms: bulk('programs/delete'),
    deletePosts: bulk('posts/delete'),
  };
}
