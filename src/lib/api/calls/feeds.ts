import type { Category, FeedSettings } from '../../../../api/feeds/index.ts';
import { segment, type Client } from '../client.ts';
import type { Check } from '../types.ts';

export type { Category, FeedSettings };

const settings = (programId: string) => `/programs/${segment(programId)}/feed-settings`;

export const feedsCalls = ({ get, post }: Client) => ({
  categories: async () => (await get<{ data: Category[] }>('/categories')).data,
  settings: (programId: string) => get<FeedSettings>(settings(programId)),
  changeSettings: (programId: string, fields: object) =>
    post<FeedSettings>(settings(programId), fields),
  readiness: async (programId: string) =>
    (await get<{ data: Check[] }>(`/programs/${segment(programId)}/readiness`)).data,
});
