import type { Database } from '../platform/database/index.ts';
import type { Viewer } from '../platform/http/route.ts';
import { authorizeEdit, requireRadio } from '../programs/index.ts';
import { changeContent } from '../site/index.ts';
import type { RecordingSettings, SettingsChanges } from './schemas.ts';

const DEFAULTS: RecordingSettings = { mode: 'draft', max_minutes: 240, expire_days: null };

/** A program that no longer exists records nothing. */
export async function loadSettings(db: Database, programId: string): Promise<RecordingSettings> {
  const row = await db
    .selectFrom('programs')
    .leftJoin('recording_settings', 'recording_settings.program_id', 'programs.id')
    .select(['mode', 'max_minutes', 'expire_days'])
    .where('programs.id', '=', programId)
    .executeTakeFirst();
  if (!row) return { ...DEFAULTS, mode: 'off' };
  return {
    mode: row.mode ?? DEFAULTS.mode,
    max_minutes: row.max_minutes ?? DEFAULTS.max_minutes,
    expire_days: row.expire_days,
  };
}

export const changeSettings = (
  db: Database,
  viewer: Viewer,
  programId: string,
  changes: SettingsChanges,
) =>
  changeContent(db, async (trx) => {
    requireRadio(await authorizeEdit(trx, viewer, programId, 'Recording settings'));
    const settings = { ...(await loadSettings(trx, programId)), ...changes };
    await trx
      .insertInto('recording_settings')
      .values({ program_id: programId, ...settings })
      .onConflict((conflict) => conflict.column('program_id').doUpdateSet(settings))
      .execute();
    return settings;
  });
