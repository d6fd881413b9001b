import { Problem } from './http/problem.ts';
import type { Platform } from './index.ts';
import { recurringJob } from './jobs/job.ts';
import { networkOf } from './network.ts';
import { keyedHash } from './secrets.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from './units.ts';

export interface RateLimit {
  name: string;
  hits: number;
  windowMs: number;
}

/** Subjects are IP and e-mail addresses, so only a keyed hash that changes daily is stored. */
const keyOf = ({ secret }: Platform, limit: RateLimit, subject: string) =>
  keyedHash(secret, `${Math.floor(Date.now() / DAY_MS)} ${limit.name} ${networkOf(subject)}`);

/** Counts one attempt by the subject, and refuses it when it is past the limit. */
export async function spendAttempt(platform: Platform, limit: RateLimit, subject: string) {
  if (!platform.config.rateLimits) return;
  const now = Date.now();
  const fresh = { hits: 1, resets_at: now + limit.windowMs };

  const window = await platform.db
    .insertInto('rate_limits')
    .values({ key: keyOf(platform, limit, subject), ...fresh })
    .onConflict((conflict) =>
      conflict.column('key').doUpdateSet((eb) => {
        const ifRunning = eb.case().when('rate_limits.resets_at', '>', now);
        return {
          hits: ifRunning
            .then(eb('rate_limits.hits', '+', 1))
            .else(fresh.hits)
            .end(),
          resets_at: ifRunning
            .then(eb.ref('rate_limits.resets_at'))
            .else(eb.ref('excluded.resets_at'))
            .end(),
        };
      }),
    )
    .returning(['hits', 'resets_at'])
    .executeTakeFirstOrThrow();
  if (window.hits <= limit.hits) return;

  const waitMs = window.resets_at - now;
  const minutes = Math.ceil(waitMs / MINUTE_MS);
  const wait = minutes === 1 ? 'a minute' : `${minutes} minutes`;
  throw new Problem(429, `That is more than ${limit.hits} attempts. Try again in ${wait}.`, {
    headers: { 'retry-after': String(Math.ceil(waitMs / SECOND_MS)) },
  });
}

export async function forgetAttempts(platform: Platform, limit: RateLimit, subject: string) {
  const key = keyOf(platform, limit, subject);
  await platform.db.deleteFrom('rate_limits').where('key', '=', key).execute();
}

export const sweepRateLimits = recurringJob('rate-limits.sweep', HOUR_MS, async ({ db }) => {
  await db.deleteFrom('rate_limits').where('resets_at', '<', Date.now()).execute();
});
