// The queue as an operator sees it.
import { sql } from 'kysely';
import type { Database } from '../database/index.ts';

/** The lasting rows of recurring jobs are no backlog, but being late shows in them too. */
export const measureQueue = (db: Database) =>
  db
    .selectFrom('jobs')
    .select(({ fn, eb }) => [
      fn
        .countAll<number>()
        .filterWhere(eb('failed_at', 'is', null).and('id', '!=', eb.ref('kind')))
        .as('queued_count'),
      fn.count<number>('failed_at').as('failed_count'),
      fn.min<number | null>('run_at').filterWhere('failed_at', 'is', null).as('first_due_at'),
    ])
    .executeTakeFirstOrThrow();

/** Those that gave up, newest first, and then those that will try again. */
export const listFailures = (db: Database, limit: number) =>
  db
    .selectFrom('jobs')
    .selectAll()
    .where('error', 'is not', null)
    .orderBy(sql`coalesce(failed_at, 0)`, 'desc')
    .orderBy('id')
    .limit(limit)
    .execute();

/** Gives one failed job, or all of them, a fresh set of attempts. */
export function retryFailed(db: Database, id?: string) {
  const retry = db
    .updateTable('jobs')
    .set({ failed_at: null, error: null, attempts: 0, run_at: Date.now() })
    .where('failed_at', 'is not', null);
  return (id === undefined ? retry : retry.where('id', '=', id)).returning('kind').execute();
}

export const discardFailed = (db: Database, id: string) =>
  db
    .deleteFrom('jobs')
    .where('id', '=', id)
    .where('failed_at', 'is not', null)
    .returning('kind')
    .executeTakeFirst();
