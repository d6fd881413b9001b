import type { Database } from '../platform/database/index.ts';
import type { RecordingTrouble } from '../platform/database/tables/recordings.ts';
import { DAY_MS, isoTime } from '../platform/units.ts';

const SHOWN_FOR_MS = 3 * DAY_MS;

const DETAILS: Record<RecordingTrouble, string> = {
  'disk-full':
    "Recording stopped because the server's disk is full. Ask the admin to make space; it then " +
    'starts again by itself.',
  'disk-slow':
    "Some of the broadcast was not recorded, because the server's disk could not keep up.",
  'unsteady-format':
    'Recording stopped because the stream kept changing its format. Set the encoder to one codec ' +
    'and sample rate.',
  fault:
    "Recording stopped because of a fault on the server. The admin finds it in the server's log.",
};

export async function warnTeam(db: Database, programId: string, reason: RecordingTrouble) {
  const created_at = Date.now();
  await db
    .insertInto('recording_warnings')
    .values({ program_id: programId, reason, created_at })
    .onConflict((conflict) =>
      conflict.columns(['program_id', 'reason']).doUpdateSet({ created_at }),
    )
    .execute();
}

export async function recentWarnings(db: Database, programId: string) {
  const rows = await db
    .selectFrom('recording_warnings')
    .select(['reason', 'created_at'])
    .where('program_id', '=', programId)
    .where('created_at', '>', Date.now() - SHOWN_FOR_MS)
    .orderBy('created_at', 'desc')
    .execute();
  return rows.map(({ reason, created_at }) => ({
    reason,
    detail: DETAILS[reason],
    created_at: isoTime(created_at),
  }));
}
