import { removeExpiredEpisodes } from '../episodes/index.ts';
import { recurringJob } from '../platform/jobs/job.ts';
import { DAY_MS, HOUR_MS } from '../platform/units.ts';

export const expireRecordings = recurringJob('recordings.expire', HOUR_MS, async ({ db }) => {
  const programs = await db
    .selectFrom('recording_settings')
    .select(['program_id', 'expire_days'])
    .where('expire_days', 'is not', null)
    .$narrowType<{ expire_days: number }>()
    .execute();
  for (const { program_id, expire_days } of programs) {
    await removeExpiredEpisodes(db, program_id, Date.now() - expire_days * DAY_MS);
  }
});
