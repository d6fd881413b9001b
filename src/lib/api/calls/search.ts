import type { SearchResult, SearchType, Segment } from '../../../../api/search/index.ts';
import type { Client } from '../client.ts';
import type { Page, PageQuery } from '../types.ts';

export type { SearchResult, SearchType, Segment };

export const searchCalls = ({ get }: Client) => ({
  find: (query: PageQuery & { q: string; type?: SearchType }) =>
    get<Page<SearchResult>>('/search', query),
});
