import { setTimeout as sleep } from 'node:timers/promises';
import { withHeartbeat } from '../../platform/heartbeat.ts';
import type { Platform } from '../../platform/index.ts';
import { enqueue, type Job } from '../../platform/jobs/job.ts';
import { MINUTE_MS, SECOND_MS } from '../../platform/units.ts';
import type { Copy } from '../queries.ts';
import { attemptCopy } from './attempt.ts';
import { holdLease, leaseCopy } from './queue.ts';

const AT_ONCE = 3;

async function runLeased(platform: Platform, copy: Copy, stopping: AbortSignal) {
  const { db, log } = platform;
  const complain = (err: unknown) =>
    log.error({ err, episode: copy.episode_id }, 'The copying of an episode was not recorded');
  const gone = new AbortController();
  const signal = AbortSignal.any([stopping, gone.signal]);
  const renew = () => holdLease(db, copy).then((isHeld) => isHeld || gone.abort(), complain);
  try {
    const retryAt = await withHeartbeat(renew, () => attemptCopy(platform, copy, signal));
    await holdLease(db, copy, 0);
    if (retryAt) await enqueue(db, copyEpisodes, null, retryAt);
  } catch (error) {
    complain(error);
  }
}

export const copyEpisodes: Job<null> = {
  kind: 'move-in.copy',
  everyMs: MINUTE_MS,
  async run(platform, _, signal) {
    const running = new Set<Promise<unknown>>();
    try {
      while (!signal.aborted) {
        const copy = running.size < AT_ONCE && (await leaseCopy(platform.db));
        if (copy) {
          const run = runLeased(platform, copy, signal).finally(() => running.delete(run));
          running.add(run);
        } else if (running.size > 0) {
          // More may fall due during one long download.
          await Promise.race([...running, sleep(SECOND_MS, undefined, { ref: false })]);
          // SQLite answers at once, so a run of episodes with nothing to fetch would never yield.
          await sleep(0);
        } else return;
      }
    } finally {
      await Promise.all(running);
    }
    signal.throwIfAborted();
  },
};
