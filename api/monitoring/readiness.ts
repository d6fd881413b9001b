import { codeOf } from '../platform/cause.ts';
import { withDeadline } from '../platform/deadline.ts';
import { Problem } from '../platform/http/problem.ts';
import type { Platform } from '../platform/index.ts';
import type { Log } from '../platform/log.ts';
import { SECOND_MS } from '../platform/units.ts';
import { loadSite } from '../site/index.ts';

const PATIENCE_MS = 2 * SECOND_MS;
/** A bucket charges for each request, and anyone may ask whether the site is ready. */
const STORE_CHECK_EVERY_MS = 10 * SECOND_MS;
/** A store that hangs must not make the answer so late that a balancer drops the process. */
const STORE_WAIT_MS = 250;

/** Callers share a check that is under way, and only a change of state is logged. */
function probe(name: string, log: Log, check: () => Promise<unknown>) {
  let running: Promise<boolean> | undefined;
  let isUp = true;

  async function run() {
    try {
      await withDeadline(check(), PATIENCE_MS);
      if (!isUp) log.info(`${name} can be reached again`);
      return (isUp = true);
    } catch (err) {
      if (isUp) log.error({ err }, `${name} cannot be reached`);
      return (isUp = false);
    }
  }
  return {
    ask: () => (running ??= run().finally(() => (running = undefined))),
    wasUp: () => isUp,
  };
}

export function createReadiness({ db, storage, log }: Platform) {
  const database = probe('The database', log, () => loadSite(db));
  const store = probe('The media store', log, () =>
    storage.stat('readiness').catch((error: unknown) => {
      // To say that a key is missing, the store must be there.
      if (codeOf(error) !== 'ENOENT') throw error;
    }),
  );

  let storeAskedAt = 0;
  async function reachesStore() {
    if (Date.now() - storeAskedAt < STORE_CHECK_EVERY_MS) return store.wasUp();
    storeAskedAt = Date.now();
    return withDeadline(store.ask(), STORE_WAIT_MS).catch(store.wasUp);
  }

  /** All processes share the store, so failing on it would take pages and live radio down too. */
  async function report() {
    const [hasDatabase, hasStore] = await Promise.all([database.ask(), reachesStore()]);
    if (!hasDatabase) throw new Problem(503, 'The database cannot be reached.');
    if (hasStore) return { status: 'ok' as const };
    return { status: 'degraded' as const, detail: 'The media store cannot be reached.' };
  }

  return { report, reachesStore, reachesDatabase: database.ask };
}
