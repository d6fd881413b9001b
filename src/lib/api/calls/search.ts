import type { SearchResult, SearchType, Segment } from '../../../../api/search/index.ts';
import type { Client } from '../client.ts';
import type { Page } from '../types.ts';

export type { SearchResult, SearchType, Segment };

export const searchCalls = ({ get }: Client) => ({
  find: (query: { q: string; type?: SearchType; limit?: number; cursor?: string }) =>
    get<Page<SearchResult>>('/search', query),
});
