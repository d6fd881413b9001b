// Turns weekly slots into the moments at which they air.
import { DAY_MS, MINUTE_MS } from '../platform/units.ts';
import type { StoredSlot } from './slots.ts';
import { zoneClock, type ZoneClock } from './zone-clock.ts';

export const WEEK_MS = 7 * DAY_MS;
const FIRST_MONDAY_MS = Date.UTC(1970, 0, 5);

export interface ZonedSlot extends StoredSlot {
  program_id: string;
  time_zone: string;
}

export interface Airing {
  programId: string;
  /** The start as the program's own clock has it, counted as if that were UTC. */
  wallStartMs: number;
  startMs: number;
  endMs: number;
}

/** Those under way at any moment from `fromMs` to just before `toMs`, by their start. */
export function airingsBetween(slots: ZonedSlot[], fromMs: number, toMs: number): Airing[] {
  const clocks = new Map<string, ZoneClock>();
  const airings: Airing[] = [];

  for (const { program_id: programId, time_zone, start_minute, duration_minutes } of slots) {
    const momentOf = clocks.get(time_zone) ?? zoneClock(time_zone);
    clocks.set(time_zone, momentOf);

    // No zone is a whole day from UTC, so a day's margin on each side misses nothing.
    const durationMs = duration_minutes * MINUTE_MS;
    const originMs = FIRST_MONDAY_MS + start_minute * MINUTE_MS;
    const firstWeek = Math.ceil((fromMs - DAY_MS - durationMs - originMs) / WEEK_MS);
    const lastWeek = Math.floor((toMs + DAY_MS - originMs) / WEEK_MS);

    for (let week = firstWeek; week <= lastWeek; week += 1) {
      const wallStartMs = originMs + week * WEEK_MS;
      const [startMs, endMs] = [momentOf(wallStartMs), momentOf(wallStartMs + durationMs)];
      // A slot that lies within a skipped hour has no length that week.
      if (startMs < endMs && startMs < toMs && endMs > fromMs) {
        airings.push({ programId, wallStartMs, startMs, endMs });
      }
    }
  }
  return airings.sort((a, b) => a.startMs - b.startMs || (a.programId < b.programId ? -1 : 1));
}

/** The first `limit` that have not ended at `fromMs`. */
export function nextAirings(slots: ZonedSlot[], fromMs: number, limit: number): Airing[] {
  if (slots.length === 0) return [];
  // Each slot airs once a week; the extra one makes up for a skipped hour.
  const weeks = Math.ceil(limit / slots.length) + 1;
  return airingsBetween(slots, fromMs, fromMs + weeks * WEEK_MS).slice(0, limit);
}
