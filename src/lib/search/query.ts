import type { SearchType } from '../api/calls/search.ts';

export const MAX_QUERY_LENGTH = 200;

export const TYPES = [
  { type: 'episode', label: 'Episodes' },
  { type: 'program', label: 'Programs' },
  { type: 'user', label: 'People' },
  { type: 'post', label: 'Posts' },
] as const;

/** What a page's address asks for. A type that does not exist means all of them. */
export function queryOf({ searchParams }: URL) {
  const q = searchParams.get('q')?.trim() ?? '';
  const filter = TYPES.find(({ type }) => type === searchParams.get('type'));
  return { q, filter, isTooLong: q.length > MAX_QUERY_LENGTH };
}

export const searchPath = (q: string, type?: SearchType) =>
  `/search?${new URLSearchParams(type ? { q, type } : { q })}`;
