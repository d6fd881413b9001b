import type { Database } from '../../platform/database/index.ts';
import { recurringJob } from '../../platform/jobs/job.ts';
import { newToken } from '../../platform/secrets.ts';
import { HOUR_MS } from '../../platform/units.ts';
import { dayOf } from '../days.ts';

/** The day's random key. The first process to ask makes it. */
export async function keyOfDay(db: Database, day: number): Promise<string> {
  const { secret } = await db
    .insertInto('listener_keys')
    .values({ day, secret: newToken() })
    .onConflict((conflict) => conflict.column('day').doUpdateSet({ day }))
    .returning('secret')
    .executeTakeFirstOrThrow();
  return secret;
}

/** Deleting a key deletes the day's listens. It waits an hour, for batches that come late. */
export const forgetListeners = recurringJob('analytics.forget', HOUR_MS, async ({ db }) => {
  await db
    .deleteFrom('listener_keys')
    .where('day', '<', dayOf(Date.now() - HOUR_MS))
    .execute();
});
