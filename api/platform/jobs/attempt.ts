// One run of a leased job, and what is recorded of it.
import { setTimeout as sleep } from 'node:timers/promises';
import { withHeartbeat } from '../heartbeat.ts';
import { printable } from '../http/fields.ts';
import type { Platform } from '../index.ts';
import { isDenial, passingProblem } from '../outage.ts';
import { MINUTE_MS, SECOND_MS } from '../units.ts';
import type { Job } from './job.ts';
import { LEASE_MS, removeJob, updateLeased, type Lease } from './queue.ts';

const RETRY_DELAYS_MS = [5, 30, 300, 1800, 7200].map((seconds) => seconds * SECOND_MS);
const MAX_ATTEMPTS = RETRY_DELAYS_MS.length + 1;
const OUTAGE_RETRY_MS = { first: 5 * SECOND_MS, longest: MINUTE_MS };

/** Gives the function that runs a job. The signal aborts when the process is stopping. */
export function createAttempts(platform: Platform, signal: AbortSignal) {
  const { db, log } = platform;
  const outageSince = new Map<string, number>();

  /** The longer it has lasted, the less often we ask. */
  function outageDelayMs({ kind }: Job) {
    const since = outageSince.get(kind) ?? Date.now();
    outageSince.set(kind, since);
    const { first, longest } = OUTAGE_RETRY_MS;
    return Math.min(Math.max((Date.now() - since) / 4, first), longest);
  }

  async function recordFailure(job: Job, lease: Lease, err: unknown) {
    const unspent = { attempts: lease.attempts - 1 };
    if (signal.aborted) return updateLeased(db, lease, { ...unspent, run_at: Date.now() });
    log.error({ err, job: job.kind, attempt: lease.attempts }, 'A job failed');
    const error = printable(String(err));
    if (passingProblem(err) && !isDenial(err)) {
      const run_at = Date.now() + Math.round(outageDelayMs(job));
      return updateLeased(db, lease, { ...unspent, error, run_at });
    }
    const delayMs = RETRY_DELAYS_MS[lease.attempts - 1] ?? job.everyMs;
    if (delayMs) return updateLeased(db, lease, { error, run_at: Date.now() + delayMs });

    await job.giveUp?.(platform, JSON.parse(lease.payload));
    await updateLeased(db, lease, { error, failed_at: Date.now() });
  }

  function recordSuccess(job: Job, lease: Lease) {
    outageSince.delete(job.kind);
    if (!job.everyMs || lease.id !== job.kind) return removeJob(db, lease);
    return updateLeased(db, lease, { run_at: Date.now() + job.everyMs, attempts: 0, error: null });
  }

  /** An outcome that went unrecorded would have the job run again, and a mail sent twice. */
  async function insist(record: () => Promise<void>) {
    for (;;) {
      try {
        return await record();
      } catch (error) {
        if (signal.aborted || !passingProblem(error)) throw error;
        await sleep(SECOND_MS);
      }
    }
  }

  return async function attempt(job: Job, lease: Lease) {
    try {
      if (lease.attempts > MAX_ATTEMPTS && !job.everyMs) {
        throw new Error('The process ended during the last attempt.');
      }
      await withHeartbeat(
        () => updateLeased(db, lease, { run_at: Date.now() + LEASE_MS }),
        () => job.run(platform, JSON.parse(lease.payload), signal),
      );
    } catch (error) {
      return insist(() => recordFailure(job, lease, error));
    }
    await insist(() => recordSuccess(job, lease));
  };
}
