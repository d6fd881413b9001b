// What the station's stream carries. Any member can make a program and schedule it, so only those
// that an admin owns or has picked take part.
import { expressionBuilder } from 'kysely';
import { recordAction } from '../audit/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Tables } from '../platform/database/schema.ts';
import type { Viewer } from '../platform/http/route.ts';
import { OWNER, requireRadioPermission } from '../programs/index.ts';
import { scheduledPrograms } from '../schedule/index.ts';
import { changeContent } from '../site/index.ts';
import type { StationProgram } from './schemas.ts';

const eb = expressionBuilder<Tables, 'programs'>();

const radioPrograms = (db: Database) =>
  db
    .selectFrom('programs')
    .leftJoin('station_programs', 'station_programs.program_id', 'programs.id')
    .select(['programs.id', 'programs.title', 'station_programs.program_id as picked'])
    .select(
      eb
        .selectFrom('program_members')
        .innerJoin('users', 'users.id', 'program_members.user_id')
        .select('users.role')
        .whereRef('program_members.program_id', '=', 'programs.id')
        .where('program_members.role', '=', OWNER)
        .as('owner_role'),
    )
    .where('programs.kind', '=', 'radio');

export async function listStationPrograms(
  db: Database,
  onlyIds?: string[],
): Promise<StationProgram[]> {
  const programs = onlyIds
    ? radioPrograms(db).where('programs.id', 'in', onlyIds)
    : radioPrograms(db);
  return (await programs.orderBy('programs.title').execute()).map(
    ({ id, title, picked, owner_role }) => ({
      id,
      title,
      owned_by_admin: owner_role === 'admin',
      on_station: owner_role === 'admin' || picked !== null,
    }),
  );
}

export const setOnStation = (db: Database, admin: Viewer, program_id: string, isOn: boolean) =>
  changeContent(db, async (trx) => {
    const { title } = await requireRadioPermission(trx, admin, program_id, 'edit');
    const kind = isOn ? 'program.join-station' : 'program.leave-station';
    await recordAction(trx, admin, { kind, target: { id: program_id, title } });
    await trx.deleteFrom('station_programs').where('program_id', '=', program_id).execute();
    if (isOn) await trx.insertInto('station_programs').values({ program_id }).execute();
  });

export async function fallbackProgramId(db: Database): Promise<string | null> {
  const station = await db
    .selectFrom('station')
    .select('fallback_program_id')
    .executeTakeFirstOrThrow();
  return station.fallback_program_id;
}

export const setFallbackProgram = (db: Database, admin: Viewer, id: string | null) =>
  changeContent(db, async (trx) => {
    const target = id
      ? { id, ...(await requireRadioPermission(trx, admin, id, 'edit')) }
      : { title: 'None' };
    await trx.updateTable('station').set({ fallback_program_id: id }).execute();
    await recordAction(trx, admin, { kind: 'program.fallback', target });
  });

/** The scheduled program that is on air, else the fallback. One whose source is away comes last. */
export async function chooseForStation(
  db: Database,
  onAir: { programId: string; isLive: boolean }[],
) {
  if (onAir.length === 0) return undefined;
  const programs = await listStationPrograms(
    db,
    onAir.map(({ programId }) => programId),
  );
  const onStation = programs.filter(({ on_station }) => on_station).map(({ id }) => id);
  const scheduled = await scheduledPrograms(db, Date.now(), onStation);
  const wanted = [...scheduled, await fallbackProgramId(db)];
  const candidates = wanted.flatMap((id) => onAir.filter(({ programId }) => programId === id));
  return (candidates.find(({ isLive }) => isLive) ?? candidates[0])?.programId;
}
