import type { Viewer } from '../platform/http/route.ts';
import type { Platform } from '../platform/index.ts';
import { authorizeEdit, getProgram, requireRadio } from '../programs/index.ts';
import { changeContent } from '../site/index.ts';
import type { Schedule, ScheduleChanges } from './schemas.ts';
import { overlappingShows } from './shows.ts';
import { arrangeWeek, presentSlot } from './slots.ts';

export async function getRadioProgram(platform: Platform, viewer: Viewer | null, id: string) {
  return requireRadio(await getProgram(platform, viewer, id));
}

export async function getSchedule(
  platform: Platform,
  viewer: Viewer | null,
  programId: string,
): Promise<Schedule> {
  const { id, permissions } = await getRadioProgram(platform, viewer, programId);
  const schedule = platform.db.selectFrom('schedules').where('schedules.program_id', '=', id);
  const saved = await schedule.select('time_zone').executeTakeFirst();
  const slots = await schedule
    .innerJoin('schedule_slots', 'schedule_slots.program_id', 'schedules.program_id')
    .select(['schedules.program_id', 'time_zone', 'start_minute', 'duration_minutes'])
    .orderBy('start_minute')
    .execute();

  return {
    time_zone: saved?.time_zone ?? null,
    slots: slots.map(presentSlot),
    calendar_url: `${platform.config.siteUrl}/programs/${id}/schedule.ics`,
    overlaps: permissions.edit ? await overlappingShows(platform, slots) : [],
  };
}

export async function setSchedule(
  platform: Platform,
  viewer: Viewer,
  programId: string,
  { time_zone, slots }: ScheduleChanges,
): Promise<Schedule> {
  const { id: program_id } = await getRadioProgram(platform, viewer, programId);

  await changeContent(platform.db, async (trx) => {
    await authorizeEdit(trx, viewer, program_id, 'Schedule');
    const week = arrangeWeek(slots).map((slot) => ({ ...slot, program_id }));
    await trx.deleteFrom('schedules').where('program_id', '=', program_id).execute();
    await trx
      .insertInto('schedules')
      .values({ program_id, time_zone, updated_at: Date.now() })
      .execute();
    if (week.length > 0) await trx.insertInto('schedule_slots').values(week).execute();
  });
  return getSchedule(platform, viewer, program_id);
}
