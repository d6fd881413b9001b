/** The page of a list that the address asks for, and that page's canonical path. */
export function pagingOf(url: URL, path: string, limit: number) {
  const cursor = url.searchParams.get('cursor') ?? undefined;
  return {
    query: { limit, cursor },
    canonicalPath: cursor ? `${path}?cursor=${encodeURIComponent(cursor)}` : path,
  };
}
