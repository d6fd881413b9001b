import type { Database } from '../database/index.ts';
import { newId } from '../ids.ts';
import type { Platform } from '../index.ts';

/** Background work. A job may run twice, so running it again must do no harm. */
export interface Job<Payload = unknown> {
  kind: string;
  /** Set for a job that also runs by itself, this long after it last ended. */
  everyMs?: number;
  /** The signal aborts when the process is stopping; the job then runs again after the restart. */
  run(platform: Platform, payload: Payload, signal: AbortSignal): Promise<void>;
  /** Called once the last attempt has failed. */
  giveUp?(platform: Platform, payload: Payload): Promise<void>;
}

/** Enough to queue a job that another feature runs. */
export type JobName<Payload> = Pick<Job<Payload>, 'kind'> & Partial<Job<Payload>>;

export const recurringJob = (
  kind: string,
  everyMs: number,
  run: (platform: Platform) => Promise<void>,
): Job<null> => ({ kind, everyMs, run });

/** Pass the transaction that causes the job, so that both happen or neither does. */
export async function enqueue<Payload>(
  db: Database,
  { kind }: JobName<Payload>,
  payload: NoInfer<Payload>,
  runAt = Date.now(),
) {
  await db
    .insertInto('jobs')
    .values({ id: newId(), kind, payload: JSON.stringify(payload), run_at: runAt })
    .execute();
}
