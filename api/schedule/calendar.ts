import ical from 'ical-generator';
import type { Platform } from '../platform/index.ts';
import { HOUR_MS, isoTime, SECOND_MS } from '../platform/units.ts';
import { airingsBetween, WEEK_MS } from './airings.ts';
import { getRadioProgram } from './schedules.ts';
import { publicSlots } from './shows.ts';

const PAST_MS = WEEK_MS;
const AHEAD_MS = 26 * WEEK_MS;
const MAX_EVENTS = 600;
const REFRESH_MS = 6 * HOUR_MS;

/**
 * Each show is an event of its own, in UTC. A recurrence rule would leave clock changes to the
 * reader's calendar, which settles skipped hours otherwise than the station does.
 */
export async function buildCalendar(platform: Platform, programId: string): Promise<string> {
  const { db, config } = platform;
  const { id, guid, title, updated_at } = await getRadioProgram(platform, null, programId);
  const saved = await db
    .selectFrom('schedules')
    .select('updated_at')
    .where('program_id', '=', id)
    .executeTakeFirst();
  const stamp = new Date(Math.max(saved?.updated_at ?? 0, Date.parse(updated_at)));
  const url = `${config.siteUrl}/programs/${id}`;

  const now = Date.now();
  const airings = airingsBetween(await publicSlots(db, [id]), now - PAST_MS, now + AHEAD_MS);
  const events = airings.slice(0, MAX_EVENTS).map(({ wallStartMs, startMs, endMs }) => ({
    // Named by its start on the program's clock, which outlasts edits to everything else.
    id: `${isoTime(wallStartMs).slice(0, 16).replace(/[-:]/g, '')}-${guid}`,
    stamp,
    start: new Date(startMs),
    end: new Date(endMs),
    summary: title,
    description: `Listen at ${url}`,
    url,
  }));

  const prodId = { company: 'Skywave', product: 'Schedule' };
  const calendar = ical({ prodId, name: title, url, ttl: REFRESH_MS / SECOND_MS, events });
  // RFC 5545 ends every line, and the library leaves the last one open.
  return `${calendar.toString()}\r\n`;
}
