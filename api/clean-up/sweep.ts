import type { Database } from '../platform/database/index.ts';
import { toFlag } from '../platform/database/schema.ts';
import type { Platform } from '../platform/index.ts';
import type { Inventory } from '../platform/inventory.ts';
import type { StoredKey } from '../platform/storage/index.ts';
import { addToTrash, TRASH_MS } from '../platform/trash.ts';
import { DAY_MS } from '../platform/units.ts';
import { countFiles, isMassDeletion, refuse, withdrawRefusal, type Refusal } from './refusals.ts';
import { findMissing, surveyStorage } from './survey.ts';

/** Some files are stored before their row, by a job that may run for hours. */
const MARGIN_MS = DAY_MS;

interface Options {
  /** The operator has said that the database is the right one. */
  isConfirmed?: boolean;
  signal?: AbortSignal;
  onChecked?: (count: number) => void;
}

const settledBy = (time: number, files: StoredKey[]) =>
  files.filter(({ modifiedAt }) => modifiedAt < time - MARGIN_MS);

async function takeStock(platform: Platform, inventory: Inventory, now: number, options: Options) {
  const deletion: Refusal = { step: 'sweep', file_count: 0, size_bytes: 0, used_count: 0 };
  let neededCount = 0;
  for await (const batch of surveyStorage(platform, inventory)) {
    options.signal?.throwIfAborted();
    options.onChecked?.(batch.usedCount);
    neededCount += batch.neededCount;
    deletion.used_count += batch.usedCount;
    for (const { sizeBytes } of settledBy(now, batch.orphans)) {
      deletion.file_count += 1;
      deletion.size_bytes += sizeBytes;
    }
  }
  return { deletion, neededCount };
}

async function trashOrphans(platform: Platform, inventory: Inventory, now: number, how: Options) {
  for await (const { shelf, orphans } of surveyStorage(platform, inventory)) {
    how.signal?.throwIfAborted();
    const entries = settledBy(now, orphans).map(({ key, sizeBytes }) => ({
      key,
      kind: shelf.kind,
      title: 'Unknown to the database',
      size_bytes: sizeBytes,
      trashed_at: now,
      purge_at: now + TRASH_MS,
      is_confirmed: toFlag(how.isConfirmed ?? false),
    }));
    await addToTrash(platform.db, entries);
  }
}

export async function sweptAt(db: Database) {
  const sweep = await db.selectFrom('last_sweep').select('swept_at').executeTakeFirst();
  return sweep?.swept_at ?? 0;
}

/** Counts first, so that a refusal has changed nothing. */
export async function sweepStorage(
  platform: Platform,
  inventory: Inventory,
  options: Options = {},
) {
  const { db, log } = platform;
  const now = Date.now();
  const { deletion, neededCount } = await takeStock(platform, inventory, now, options);
  const isRefused = !options.isConfirmed && isMassDeletion(deletion);
  if (isRefused) await refuse(platform, deletion);
  else await withdrawRefusal(db, 'sweep');
  const trashedCount = isRefused ? 0 : deletion.file_count;
  if (trashedCount > 0) {
    await trashOrphans(platform, inventory, now, options);
    log.info(`Moved ${countFiles(trashedCount)} that nothing uses to the trash`);
  }

  const missing = await findMissing(platform, inventory, neededCount, options.signal);
  if (missing.count > 0) {
    log.error({ keys: missing.keys }, `Storage lacks ${countFiles(missing.count)} in use`);
  }
  const sweep = {
    missing_count: missing.count,
    missing_keys: JSON.stringify(missing.keys),
    swept_at: now,
  };
  await db
    .insertInto('last_sweep')
    .values({ id: 1, ...sweep })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(sweep))
    .execute();
  return { usedCount: deletion.used_count, trashedCount, missing };
}
