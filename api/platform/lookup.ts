/** Runs the query for the ids that there are, and gives its results by id. */
export async function lookUp<Item extends { id: string }>(
  ids: (string | null | undefined)[],
  query: (ids: string[]) => Promise<Item[]>,
): Promise<Map<string, Item>> {
  const wanted = [...new Set(ids)].filter((id) => typeof id === 'string');
  // PostgreSQL refuses an empty list.
  const items = wanted.length > 0 ? await query(wanted) : [];
  return new Map(items.map((item) => [item.id, item]));
}
