import { LRUCache } from 'lru-cache';
import type { Database } from './database/index.ts';
import { shareReads } from './shared-read.ts';

/** Each is a row or less. */
const MAX_FINDINGS = 5000;

/** What this process may remember of public content: anything, for as long as the site's version holds. */
export function createContentCache(db: Database) {
  const query = db.selectFrom('site').select(['content_version', 'activity_version']).compile();
  const versions = shareReads(async () => {
    const [site] = (await db.executeQuery(query)).rows;
    if (!site) throw new Error('The site has no row.');
    return site;
  });
  const findings = new LRUCache<string, { version: string; found: unknown }>({ max: MAX_FINDINGS });

  return {
    /** Never call these inside a transaction: they use a handle of their own. */
    versions,

    /** For a look-up as a guest, of something that only `changeContent` changes. */
    async find<Found>(key: string, look: () => Promise<Found>): Promise<Found> {
      // Read before looking: a change in between then makes the finding stale, never wrong.
      const { content_version: version } = await versions();
      const kept = findings.get(key);
      if (kept?.version === version) return kept.found as Found;
      const found = await look();
      // Addresses that lead nowhere are endless, and would push out those that people use.
      if (found !== undefined) findings.set(key, { version, found });
      return found;
    },
  };
}

export type ContentCache = ReturnType<typeof createContentCache>;
