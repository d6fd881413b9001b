import { setTimeout as sleep } from 'node:timers/promises';
import { printable } from '../http/fields.ts';
import type { Platform } from '../index.ts';
import { SECOND_MS } from '../units.ts';
import type { Job } from './job.ts';
import {
  ensureRecurring,
  LEASE_MS,
  leaseNext,
  removeJob,
  updateLeased,
  type Lease,
} from './queue.ts';

const POLL_MS = 250;
const RETRY_DELAYS_MS = [5, 30, 300, 1800, 7200].map((seconds) => seconds * SECOND_MS);
const MAX_ATTEMPTS = RETRY_DELAYS_MS.length + 1;

/** Runs one job of each kind at a time, so that a long encoding never holds up mail. */
export async function createWorker(platform: Platform, jobs: Job[]) {
  const { db, log } = platform;
  const running = new Map<string, Promise<void>>();
  const stopping = new AbortController();
  const { signal } = stopping;
  const complain = (err: unknown) => log.error({ err }, 'The job queue cannot be reached');
  let polling = Promise.resolve();

  for (const { kind, everyMs } of jobs) if (everyMs) await ensureRecurring(db, kind);

  async function settleFailure(job: Job, lease: Lease, err: unknown) {
    if (signal.aborted) {
      return updateLeased(db, lease, { run_at: Date.now(), attempts: lease.attempts - 1 });
    }
    log.error({ err, job: job.kind, attempt: lease.attempts }, 'A job failed');
    const error = printable(String(err));
    const delayMs = RETRY_DELAYS_MS[lease.attempts - 1] ?? job.everyMs;
    if (delayMs) return updateLeased(db, lease, { error, run_at: Date.now() + delayMs });

    await job.giveUp?.(platform, JSON.parse(lease.payload));
    await updateLeased(db, lease, { error, failed_at: Date.now() });
  }

  async function runLeased(job: Job, lease: Lease) {
    if (lease.attempts > MAX_ATTEMPTS && !job.everyMs) {
      return settleFailure(job, lease, new Error('The process ended during the last attempt.'));
    }
    const renew = () => updateLeased(db, lease, { run_at: Date.now() + LEASE_MS }).catch(complain);
    const heartbeat = setInterval(() => void renew(), LEASE_MS / 3);
    try {
      await job
        .run(platform, JSON.parse(lease.payload), signal)
        .finally(() => clearInterval(heartbeat));
    } catch (error) {
      return settleFailure(job, lease, error);
    }
    if (!job.everyMs || lease.id !== job.kind) return removeJob(db, lease);
    await updateLeased(db, lease, { run_at: Date.now() + job.everyMs, attempts: 0, error: null });
  }

  /** Gives how many it started. */
  async function startDue() {
    let count = 0;
    while (!signal.aborted) {
      const idle = jobs.filter(({ kind }) => !running.has(kind));
      const lease = await leaseNext(
        db,
        idle.map(({ kind }) => kind),
      );
      const job = idle.find(({ kind }) => kind === lease?.kind);
      if (!lease || !job) break;
      count += 1;
      const run = runLeased(job, lease).catch(complain);
      running.set(
        job.kind,
        run.finally(() => running.delete(job.kind)),
      );
    }
    return count;
  }

  async function poll() {
    while (!signal.aborted) {
      const pauseMs = await startDue().then(
        () => (running.size > 0 ? POLL_MS / 10 : POLL_MS),
        (error: unknown) => {
          complain(error);
          return 5 * SECOND_MS;
        },
      );
      await sleep(pauseMs, undefined, { signal }).catch(() => undefined);
    }
  }

  return {
    start() {
      polling = poll();
    },

    /** Runs jobs until none is due. */
    async drain() {
      // A job that ends during a look at the queue may have queued more, so only a look that
      // began and ended with nothing running is the last.
      for (let isBusy = true; isBusy;) {
        isBusy = running.size > 0;
        isBusy = (await startDue()) > 0 || isBusy;
        await Promise.all(running.values());
      }
    },

    async stop() {
      stopping.abort();
      await polling;
      await Promise.all(running.values());
    },
  };
}
