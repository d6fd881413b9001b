import { LRUCache } from 'lru-cache';
import pg from 'pg';

/** Each holds memory on the server until its connection ends. */
const MAX_NAMED = 400;
/** Longer lists of values come in too many lengths to meet again. */
const MAX_VALUES = 40;

/** A migration in another process has changed the columns of a statement that was named before it. */
export const isOutdatedStatement = (error: unknown) =>
  error instanceof pg.DatabaseError && error.routine === 'RevalidateCachedQuery';

const isRead = (text: string) => /^(select|with) /.test(text);

/** Runs a connection's queries. Reads get names, since planning one takes longer than running it. */
export function namingQueries(client: pg.PoolClient) {
  const names = new Map<string, string>();
  const lately = new LRUCache<string, true>({ max: MAX_NAMED });
  let named = 0;

  /** Only once it comes again, so that one-off queries do not use up the names. */
  function nameOf(text: string, values: unknown[]) {
    const hasRoom = names.size < MAX_NAMED && values.length <= MAX_VALUES;
    if (hasRoom && !names.has(text) && isRead(text)) {
      if (lately.delete(text)) names.set(text, `read_${(named += 1)}`);
      else lately.set(text, true);
    }
    return names.get(text);
  }

  return async function query(text: string, values: unknown[]) {
    try {
      return await client.query({ name: nameOf(text, values), text, values });
    } catch (error) {
      if (!isOutdatedStatement(error)) throw error;
      names.clear();
      // Inside a transaction this fails too, and the first fault is the one that explains it.
      return client.query({ text, values }).catch(() => Promise.reject(error as Error));
    }
  };
}
