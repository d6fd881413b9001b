// What a reading of the feed came to, and when the next one is due.
import type { Updateable } from 'kysely';
import type { Database } from '../../platform/database/index.ts';
import type { Tables } from '../../platform/database/schema.ts';
import { ROW_LEASE_MS } from '../../platform/heartbeat.ts';
import { FetchError } from '../../platform/outbound/fetch-error.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../platform/units.ts';

const REFRESH_MS = HOUR_MS;
const FIRST_RETRY_MS = 15 * MINUTE_MS;
const MAX_RETRY_AFTER_MS = 7 * DAY_MS;

export type Outcome = Updateable<Tables['podcasts']> & { delayMs: number };

export const episodeCount = (count: number) =>
  `${count.toLocaleString('en')} episode${count === 1 ? '' : 's'}`;

export function success(
  { added, changed }: { added: number; changed: number },
  faults: (string | undefined)[],
): Outcome {
  const news = [
    added && `${episodeCount(added)} added.`,
    changed && `${episodeCount(changed)} updated.`,
  ];
  const warnings = faults.filter(Boolean);
  return {
    outcome: warnings.length > 0 ? 'partial' : 'ok',
    message: [news.filter(Boolean).join(' ') || 'Nothing new.', ...warnings].join(' '),
    failures: 0,
    // Spread a little, so that feeds which were listed together drift apart.
    delayMs: Math.round(REFRESH_MS * (0.9 + Math.random() / 10)),
  };
}

export function failure(error: Error, earlierFailures: number): Outcome {
  const backOffMs = Math.min(FIRST_RETRY_MS * 2 ** earlierFailures, DAY_MS);
  const askedMs = (error instanceof FetchError && error.facts.retryAfterMs) || 0;
  return {
    outcome: 'failed',
    message: error.message,
    failures: earlierFailures + 1,
    delayMs: Math.max(backOffMs, Math.min(askedMs, MAX_RETRY_AFTER_MS)),
  };
}

export const leasing = (db: Database, id: string) =>
  db
    .updateTable('podcasts')
    .set({ lease_until: Date.now() + ROW_LEASE_MS })
    .where('id', '=', id);

/** Records the outcome and gives up the lease. A show that has moved here stays off the schedule. */
export async function settle(db: Database, id: string, { delayMs, ...columns }: Outcome) {
  await db
    .updateTable('podcasts')
    .set({
      ...columns,
      refreshed_at: Date.now(),
      next_refresh_at: Date.now() + delayMs,
      lease_until: 0,
    })
    .where('id', '=', id)
    .where('next_refresh_at', 'is not', null)
    .execute();
}
