import { setTimeout as sleep } from 'node:timers/promises';
import { HEARTBEAT_MS } from '../heartbeat.ts';
import type { Platform } from '../index.ts';
import { SECOND_MS } from '../units.ts';
import { createAttempts } from './attempt.ts';
import type { Job } from './job.ts';
import { ensureRecurring, leaseNext, tryWriting } from './queue.ts';

const POLL_MS = 250;

/** Runs one job of each kind at a time, so that a long encoding never holds up mail. */
export async function createWorker(platform: Platform, jobs: Job[]) {
  const { db, log } = platform;
  const running = new Map<string, Promise<void>>();
  const stopping = new AbortController();
  const { signal } = stopping;
  const attempt = createAttempts(platform, signal);
  const complain = (err: unknown) => log.error({ err }, 'The job queue cannot be reached');
  let polling = Promise.resolve();

  for (const { kind, everyMs } of jobs) if (everyMs) await ensureRecurring(db, kind);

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
      const run = attempt(job, lease).catch(complain);
      running.set(
        job.kind,
        run.finally(() => running.delete(job.kind)),
      );
    }
    return count;
  }

  const pause = (ms: number) => sleep(ms, undefined, { signal }).catch(() => undefined);

  /** After an outage every lease looks abandoned, so their living holders get to renew them first. */
  async function awaitQueue() {
    while (!signal.aborted && !(await tryWriting(db).catch(complain))) await pause(SECOND_MS);
    await pause(3 * HEARTBEAT_MS);
  }

  async function poll() {
    while (!signal.aborted) {
      try {
        await startDue();
        await pause(running.size > 0 ? POLL_MS / 10 : POLL_MS);
      } catch (error) {
        complain(error);
        await awaitQueue();
      }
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
