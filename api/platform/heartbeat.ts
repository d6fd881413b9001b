import { SECOND_MS } from './units.ts';

export const HEARTBEAT_MS = 2 * SECOND_MS;

/**
 * For a row that a job holds. It ends before the job's own lease, so that the run which takes over
 * from a dead process finds the row free.
 */
export const ROW_LEASE_MS = 5 * HEARTBEAT_MS;

/** Renews a lease until the work has ended. Renewals never overlap, and none comes afterwards. */
export async function withHeartbeat<Result>(
  renew: () => Promise<unknown>,
  work: () => Promise<Result>,
) {
  let renewing: Promise<unknown> | undefined;
  const timer = setInterval(() => {
    // The next beat tries again, and the work meets the same fault and reports it.
    renewing ??= renew()
      .catch(() => undefined)
      .finally(() => (renewing = undefined));
  }, HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    await renewing;
  }
}
