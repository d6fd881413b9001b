// The only code that deletes media. Upload pieces and raw recordings go once they have become media.
import { isCleanUpPaused } from '../platform/clean-up-pause.ts';
import type { Database } from '../platform/database/index.ts';
import type { Platform } from '../platform/index.ts';
import { countKeys, findKeys, type Inventory } from '../platform/inventory.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../platform/units.ts';
import { isMassDeletion, listRefusals, refuse, withdrawRefusal } from './refusals.ts';
import { sweptAt } from './sweep.ts';

const BATCH = 50;
const LEASE_MS = MINUTE_MS;

interface Options {
  signal?: AbortSignal;
  onDeleted?: (sizeBytes: number) => void;
}

/** Whether what has waited its 30 days may go with nobody's word. */
async function mayPurgeUnconfirmed(platform: Platform, inventory: Inventory, now: number) {
  const { db } = platform;
  const due = await db
    .selectFrom('trash')
    .select(({ fn }) => [
      fn.countAll<number>().as('file_count'),
      fn.sum<number | null>('size_bytes').as('size_bytes'),
    ])
    .where('purge_at', '<=', now)
    .where('is_confirmed', '=', 0)
    .executeTakeFirstOrThrow();
  const deletion = {
    step: 'purge',
    file_count: due.file_count,
    size_bytes: due.size_bytes ?? 0,
    // Beyond that many, it is no mass deletion.
    used_count: await countKeys(db, inventory, 'used', due.file_count),
  } as const;
  if (isMassDeletion(deletion)) await refuse(platform, deletion);
  else await withdrawRefusal(db, 'purge');
  // Only a recent sweep with no doubts shows that the database belongs to this storage.
  return (await sweptAt(db)) > now - 2 * DAY_MS && (await listRefusals(db)).length === 0;
}

function leaseBatch(db: Database, dueAt: number, confirmedOnly: boolean) {
  const due = db
    .selectFrom('trash')
    .select('key')
    .where('purge_at', '<=', dueAt)
    .where('deleting_until', '<=', Date.now())
    .$if(confirmedOnly, (query) => query.where('is_confirmed', '=', 1));
  return db
    .updateTable('trash')
    .set({ deleting_until: Date.now() + LEASE_MS })
    .where('key', 'in', due.limit(BATCH))
    .where('deleting_until', '<=', Date.now())
    .returning(['key', 'size_bytes', 'deleting_until'])
    .execute();
}

async function deleteLeased(
  { db, storage }: Platform,
  inventory: Inventory,
  entries: Awaited<ReturnType<typeof leaseBatch>>,
  { onDeleted }: Options,
) {
  const keys = entries.map(({ key }) => key);
  const finished: string[] = [];
  try {
    // The lease is written before this look, and a pause before it looks for leases, so at least
    // one of the two sees the other.
    if (await isCleanUpPaused(db)) return;
    const used = await findKeys(db, inventory, 'used', keys);
    for (const { key, size_bytes, deleting_until } of entries) {
      if (deleting_until - Date.now() < LEASE_MS / 2) return;
      if (!used.has(key)) {
        await storage.remove(key).catch(async (error: unknown) => {
          // One file that cannot be deleted must not hold up the rest.
          const later = { purge_at: Date.now() + HOUR_MS };
          await db.updateTable('trash').set(later).where('key', '=', key).execute();
          throw error;
        });
        onDeleted?.(size_bytes);
      }
      finished.push(key);
    }
  } finally {
    if (finished.length > 0) await db.deleteFrom('trash').where('key', 'in', finished).execute();
    await db
      .updateTable('trash')
      .set({ deleting_until: 0 })
      .where('key', 'in', keys)
      .where('deleting_until', '=', entries[0]?.deleting_until ?? 0)
      .execute();
  }
}

/** Deletes what is due, until a backup begins. A key that is in use again just leaves the trash. */
export async function purgeTrash(platform: Platform, inventory: Inventory, options: Options = {}) {
  const { db } = platform;
  const now = Date.now();
  const confirmedOnly = !(await mayPurgeUnconfirmed(platform, inventory, now));
  while (!(await isCleanUpPaused(db))) {
    options.signal?.throwIfAborted();
    const entries = await leaseBatch(db, now, confirmedOnly);
    if (entries.length === 0) return;
    await deleteLeased(platform, inventory, entries, options);
  }
}

/** Lets the purge take what it refused. */
export async function confirmPurge(db: Database) {
  const due = db.updateTable('trash').where('purge_at', '<=', Date.now());
  await due.set({ is_confirmed: 1 }).execute();
  await withdrawRefusal(db, 'purge');
}

/** Makes all that was in the trash at that time due for the next purge. */
export async function releaseTrash(db: Database, asOf = Date.now()) {
  const entries = db.updateTable('trash').where('trashed_at', '<=', asOf);
  await entries.set({ purge_at: asOf, is_confirmed: 1 }).execute();
  await withdrawRefusal(db, 'purge');
}
