import type { Selectable } from 'kysely';
import type { Database } from '../database/index.ts';
import type { Tables } from '../database/schema.ts';
import { SECOND_MS } from '../units.ts';

export const LEASE_MS = 15 * SECOND_MS;

export type Lease = Selectable<Tables['jobs']>;

/** A recurring job has one lasting row, whose id is its kind. */
export async function ensureRecurring(db: Database, kind: string) {
  await db
    .insertInto('jobs')
    .values({ id: kind, kind, payload: 'null', run_at: Date.now() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Leases the job that is longest due by moving it into the future: if we die, it falls due again. */
export async function leaseNext(db: Database, kinds: string[]): Promise<Lease | undefined> {
  while (kinds.length > 0) {
    const due = await db
      .selectFrom('jobs')
      .select(['id', 'run_at'])
      .where('failed_at', 'is', null)
      .where('run_at', '<=', Date.now())
      .where('kind', 'in', kinds)
      .orderBy('run_at')
      .limit(1)
      .executeTakeFirst();
    if (!due) break;

    const lease = await db
      .updateTable('jobs')
      .set((eb) => ({ run_at: Date.now() + LEASE_MS, attempts: eb('attempts', '+', 1) }))
      .where('id', '=', due.id)
      .where('run_at', '=', due.run_at)
      .returningAll()
      .executeTakeFirst();
    if (lease) return lease;
  }
  return undefined;
}

/** Changes the job, unless its lease ran out and another worker has taken it since. */
export async function updateLeased(db: Database, lease: Lease, changes: Partial<Lease>) {
  await db
    .updateTable('jobs')
    .set(changes)
    .where('id', '=', lease.id)
    .where('attempts', '=', lease.attempts)
    .execute();
}

export async function removeJob(db: Database, { id }: Lease) {
  await db.deleteFrom('jobs').where('id', '=', id).execute();
}

/** Puts the recurring jobs off by a millisecond. A read would succeed even on a full disk. */
export const tryWriting = (db: Database) =>
  db
    .updateTable('jobs')
    .set((eb) => ({ run_at: eb('run_at', '+', 1) }))
    .whereRef('id', '=', 'kind')
    .execute();
