import type { Database } from '../../platform/database/index.ts';
import type { Viewer } from '../../platform/http/route.ts';
import { DAY_MS, isoTime } from '../../platform/units.ts';
import type { Period, ProgramAnalytics } from '../schemas.ts';
import { describeAudience } from './audience.ts';
import { frameOf, toHours } from './periods.ts';
import { requirePrograms } from './scope.ts';
import { summarize } from './summary.ts';

export async function reportOnProgram(
  db: Database,
  viewer: Viewer,
  programId: string,
  period: Period,
): Promise<ProgramAnalytics> {
  const { programs } = await requirePrograms(db, viewer, programId);
  const frame = frameOf(period);
  const { outside_episodes } = await db
    .selectFrom('episodes')
    .select(({ fn }) => fn.countAll<number>().as('outside_episodes'))
    .where('program_id', '=', programId)
    .where('audio_id', 'is', null)
    .executeTakeFirstOrThrow();
  const broadcasts = await db
    .selectFrom('broadcasts')
    .select(['id', 'title', 'started_at', 'peak_listeners', 'listener_seconds'])
    .where('program_id', '=', programId)
    .where('seen_at', '>=', frame.first * DAY_MS)
    .orderBy('started_at', 'desc')
    .limit(10)
    .execute();

  return {
    ...(await summarize(db, programs, period)),
    ...(await describeAudience(db, { program_id: programId }, frame)),
    outside_episodes,
    broadcasts: broadcasts.map(({ started_at, listener_seconds, ...broadcast }) => ({
      ...broadcast,
      started_at: isoTime(started_at),
      listener_hours: toHours(listener_seconds),
    })),
  };
}
