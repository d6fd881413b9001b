// Which item of a feed is which episode.

export interface Identity {
  guid: string | null;
  enclosureUrl: string;
  likeness: string;
  /** Missing for an episode that was deleted. */
  title?: string | null;
  publishedAt?: number | null;
}

const isRerun = (item: Identity, original: Identity) =>
  Boolean(original.title) &&
  item.title !== original.title &&
  item.publishedAt !== original.publishedAt;

const exactKey = ({ guid, enclosureUrl }: Identity) => `${guid ?? ''}\n${enclosureUrl}`;

function guidsThatOccurOnce(identities: Identity[]): Set<string | null> {
  const groups = [...Map.groupBy(identities, ({ guid }) => guid)];
  return new Set(groups.filter(([, group]) => group.length === 1).map(([guid]) => guid));
}

/** Matches one reading of a feed, page by page. No known item is matched twice. */
export function createMatcher<Known extends Identity>(known: Known[]) {
  const free = new Set(known);
  const seen = new Set<string>();
  const seenGuids = new Set<string | null>();
  const knownOnce = guidsThatOccurOnce(known);

  /** An item that is listed twice, or re-issued under its guid, title and date, is one episode. */
  function isFirstOfItsKind(item: Identity) {
    const keys = item.guid ? [exactKey(item), `${item.guid}\n${item.likeness}`] : [exactKey(item)];
    if (keys.some((key) => seen.has(key))) return false;
    for (const key of keys) seen.add(key);
    return true;
  }

  return function match<Item extends Identity>(page: Item[]) {
    const items = page.filter(isFirstOfItsKind);
    for (const { guid } of items) if (guid) seenGuids.add(guid);
    const listedOnce = guidsThatOccurOnce(items);
    const matches = new Map<Item, Known>();

    function pairBy(
      keyOf: (identity: Identity) => string | null,
      among = [...free],
      areDistinct?: typeof isRerun,
    ) {
      const candidates = Map.groupBy(among, keyOf);
      candidates.delete(null);
      for (const item of items) {
        const group = candidates.get(keyOf(item)) ?? [];
        const found = group.at(-1);
        if (!found || matches.has(item) || areDistinct?.(item, found)) continue;
        group.pop();
        free.delete(found);
        matches.set(item, found);
      }
    }

    pairBy(exactKey);
    pairBy(({ guid }) => (knownOnce.has(guid) && listedOnce.has(guid) ? guid : null));
    // The same audio under a new guid, unless the old guid is still in the feed.
    pairBy(
      ({ enclosureUrl }) => enclosureUrl,
      [...free].filter(({ guid }) => !seenGuids.has(guid)),
      isRerun,
    );
    pairBy(({ likeness }) => likeness);
    return items.map((item) => ({ item, known: matches.get(item) }));
  };
}
