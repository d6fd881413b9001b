import type { Page } from '../api/types.ts';

/** Every page of a list that has to be shown whole. */
export async function allOf<Item>(
  list: (query: { limit: number; cursor?: string }) => Promise<Page<Item>>,
) {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await list({ limit: 100, cursor });
    items.push(...page.data);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return items;
}

/** The page of a list that the address asks for, and that page's canonical path. */
export function pagingOf(url: URL, path: string, limit: number) {
  const cursor = url.searchParams.get('cursor') ?? undefined;
  return {
    query: { limit, cursor },
    canonicalPath: cursor ? `${path}?cursor=${encodeURIComponent(cursor)}` : path,
  };
}
