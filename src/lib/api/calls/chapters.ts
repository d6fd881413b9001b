import type { Chapter } from '../../../../api/episodes/index.ts';
import { segment, type Client } from '../client.ts';

export type { Chapter };

const pathOf = (episodeId: string) => `/episodes/${segment(episodeId)}/chapters`;

export const chaptersCalls = ({ get, post }: Client) => ({
  list: async (episodeId: string) => (await get<{ data: Chapter[] }>(pathOf(episodeId))).data,
  save: async (episodeId: string, chapters: Chapter[]) =>
    (await post<{ data: Chapter[] }>(pathOf(episodeId), { chapters })).data,
});
