// What the public schedule holds. Hidden programs are in none of it.
import { presentCover } from '../media/index.ts';
import type { Database } from '../platform/database/index.ts';
import type { Platform } from '../platform/index.ts';
import { isoTime } from '../platform/units.ts';
import { isPublic } from '../programs/index.ts';
import { airingsBetween, nextAirings, WEEK_MS, type Airing, type ZonedSlot } from './airings.ts';
import type { Show } from './schemas.ts';

const OVERLAP_HORIZON_MS = 4 * WEEK_MS;

/** Those of these programs, or of all. */
export async function publicSlots(db: Database, programIds?: string[]): Promise<ZonedSlot[]> {
  if (programIds?.length === 0) return [];
  const slots = db
    .selectFrom('schedules')
    // Keeps SQLite from starting with all programs, few of which have a schedule.
    .crossJoin('programs')
    .innerJoin('schedule_slots', 'schedule_slots.program_id', 'schedules.program_id')
    .select(['schedules.program_id', 'time_zone', 'start_minute', 'duration_minutes'])
    .whereRef('programs.id', '=', 'schedules.program_id')
    .where(isPublic);
  return (programIds ? slots.where('schedules.program_id', 'in', programIds) : slots).execute();
}

async function presentShows({ db, config }: Platform, airings: Airing[]): Promise<Show[]> {
  if (airings.length === 0) return [];
  const rows = await db
    .selectFrom('programs')
    .innerJoin('images', 'images.id', 'programs.cover_id')
    .select(['programs.id', 'programs.title', 'programs.cover_id'])
    .select(['images.color as cover_color', 'images.generated as cover_generated'])
    .where('programs.id', 'in', [...new Set(airings.map(({ programId }) => programId))])
    .execute();

  return airings.flatMap(({ programId, startMs, endMs }) => {
    const row = rows.find(({ id }) => id === programId);
    if (!row) return [];
    const program = { id: row.id, title: row.title, cover: presentCover(config.siteUrl, row) };
    return { program, starts_at: isoTime(startMs), ends_at: isoTime(endMs) };
  });
}

/** The ids of the programs whose slot covers that moment, the latest-started first. */
export async function scheduledPrograms(db: Database, atMs: number, among?: string[]) {
  const airings = airingsBetween(await publicSlots(db, among), atMs, atMs + 1);
  return airings.sort((a, b) => b.startMs - a.startMs).map(({ programId }) => programId);
}

/** Soonest first, beginning with any that are under way at `fromMs`. */
export async function upcomingShows(
  platform: Platform,
  { programId, fromMs, limit }: { programId?: string; fromMs: number; limit: number },
): Promise<Show[]> {
  const slots = await publicSlots(platform.db, programId === undefined ? undefined : [programId]);
  return presentShows(platform, nextAirings(slots, fromMs, limit));
}

/** The show that is under way or comes next, of any of these programs. */
export async function nextShowOf(platform: Platform, programIds: Set<string>) {
  const slots = await publicSlots(platform.db, [...programIds]);
  const [show] = await presentShows(platform, nextAirings(slots, Date.now(), 1));
  return show ?? null;
}

/** For each other program, its first coming show that overlaps one of these slots. */
export async function overlappingShows(platform: Platform, slots: ZonedSlot[]): Promise<Show[]> {
  const now = Date.now();
  const others = (await publicSlots(platform.db)).filter(
    ({ program_id }) => program_id !== slots[0]?.program_id,
  );
  const ours = airingsBetween(slots, now, now + OVERLAP_HORIZON_MS);

  const firsts = new Map<string, Airing>();
  for (const theirs of airingsBetween(others, now, now + OVERLAP_HORIZON_MS)) {
    if (firsts.has(theirs.programId)) continue;
    if (ours.some(({ startMs, endMs }) => startMs < theirs.endMs && endMs > theirs.startMs)) {
      firsts.set(theirs.programId, theirs);
    }
  }
  return presentShows(platform, [...firsts.values()]);
}
