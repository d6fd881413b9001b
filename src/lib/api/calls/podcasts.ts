import type {
  Claim,
  ClaimOffer,
  FeedPreview,
  Podcast,
  PodcastImport,
} from '../../../../api/podcasts/index.ts';
import { segment, type Client } from '../client.ts';
import type { TablePage } from '../types.ts';

export type { Claim, FeedPreview, Podcast };

interface Grant {
  program_id: string;
}

export const podcastsCalls = ({ get, post, delete: remove }: Client) => ({
  preview: (feed_url = '') => post<FeedPreview>('/podcasts/preview', { feed_url }),
  register: (feed_url = '') => post<Podcast>('/podcasts', { feed_url }),
  get: (id: string) => get<Podcast>(`/podcasts/${segment(id)}`),
  list: (query: object) => get<TablePage<Podcast>>('/admin/podcasts', query),
  refresh: (id?: string) => post<Podcast>(`/podcasts/${segment(id)}/refresh`),
  setStatus: (id: string, fields: object) =>
    post<Podcast>(`/admin/podcasts/${segment(id)}/status`, fields),
  delete: (id?: string) => remove(`/podcasts/${segment(id)}`),

  importList: (form: FormData) => post<PodcastImport>('/podcast-imports', form),
  importResult: (id?: string) => get<PodcastImport>(`/podcast-imports/${segment(id)}`),

  claim: (id?: string) => post<Claim>(`/podcasts/${segment(id)}/manage`),
  claimFeed: (feed_url = '') => post<Claim>('/podcast-claims', { feed_url }),
  claims: async () => (await get<{ data: Claim[] }>('/podcast-claims')).data,
  checkClaim: (id: string) => post<Grant>(`/podcast-claims/${segment(id)}/check`),
  withdrawClaim: (id: string) => remove(`/podcast-claims/${segment(id)}`),
  offer: (token?: string) => get<ClaimOffer>(`/verify-podcast/${segment(token)}`),
  confirm: (token?: string) => post<Grant>(`/verify-podcast/${segment(token)}`),
});
