// Features never delete a stored file. They leave it where it is and note it here, for the purge.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Insertable } from 'kysely';
import type { Database } from './database/index.ts';
import type { Tables } from './database/schema.ts';
import type { Platform } from './index.ts';
import { enqueue, type JobName } from './jobs/job.ts';
import { measure } from './storage/index.ts';
import { DAY_MS } from './units.ts';

export const TRASH_MS = 30 * DAY_MS;

export const trashPurging: JobName<null> = { kind: 'clean-up.purge' };

type Stores = Pick<Platform, 'db' | 'storage'>;
type Entry = Insertable<Tables['trash']>;

/** What is in the trash already keeps its words and its date. */
export async function addToTrash(db: Database, entries: Entry[]) {
  if (entries.length === 0) return;
  await db
    .insertInto('trash')
    .values(entries)
    .onConflict((conflict) => conflict.column('key').doNothing())
    .execute();
}

/** Keeps the key, with all under it, for 30 days. */
export async function moveToTrash({ db, storage }: Stores, key: string, kind: string, title = '') {
  const size_bytes = await measure(storage, key);
  if (size_bytes === 0) return;
  const now = Date.now();
  await addToTrash(db, [
    { key, kind, title, size_bytes, trashed_at: now, purge_at: now + TRASH_MS },
  ]);
}

/** For a file that nobody was told about. It goes as soon as no backup is running. */
export async function discardFile({ db }: Pick<Platform, 'db'>, key: string) {
  const unlisted = { kind: 'Unfinished work', title: '', size_bytes: 0 };
  const now = Date.now();
  await addToTrash(db, [{ key, ...unlisted, trashed_at: now, purge_at: now, is_confirmed: 1 }]);
  await enqueue(db, trashPurging, null);
}

/** Waits for the deletions that have begun, of one key or of all. */
export async function awaitDeletions(db: Database, key?: string) {
  const entries = db.selectFrom('trash').select('key').limit(1);
  const watched = key === undefined ? entries : entries.where('key', '=', key);
  while (await watched.where('deleting_until', '>', Date.now()).executeTakeFirst()) await sleep(50);
}

/** Call it before writing a key that may have been used before, or the purge could take the new file. */
export async function takeFromTrash(db: Database, key: string) {
  while (await db.selectFrom('trash').select('key').where('key', '=', key).executeTakeFirst()) {
    await awaitDeletions(db, key);
    await db
      .deleteFrom('trash')
      .where('key', '=', key)
      .where('deleting_until', '<=', Date.now())
      .execute();
  }
}

export async function trashHoldsFiles(db: Database) {
  const files = db.selectFrom('trash').select('key').where('size_bytes', '>', 0);
  return Boolean(await files.limit(1).executeTakeFirst());
}
