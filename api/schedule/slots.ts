// A slot as people write it, and as minutes of the week.
import { invalid } from '../platform/http/problem.ts';
import type { Slot } from './schemas.ts';

const DAY_MINUTES = 24 * 60;
const WEEK_MINUTES = 7 * DAY_MINUTES;
const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

export interface StoredSlot {
  start_minute: number;
  duration_minutes: number;
}

const minutesOf = (time: string) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
const pad = (value: number) => String(value).padStart(2, '0');
const timeOf = (minute: number) => `${pad(Math.floor(minute / 60) % 24)}:${pad(minute % 60)}`;

export const presentSlot = ({ start_minute, duration_minutes }: StoredSlot): Slot => ({
  weekday: Math.floor(start_minute / DAY_MINUTES) + 1,
  start: timeOf(start_minute),
  end: timeOf(start_minute + duration_minutes),
});

function toStored({ weekday, start, end }: Slot): StoredSlot {
  const minutes = minutesOf(end) - minutesOf(start);
  return {
    start_minute: (weekday - 1) * DAY_MINUTES + minutesOf(start),
    duration_minutes: minutes > 0 ? minutes : minutes + DAY_MINUTES,
  };
}

function describe(slot: StoredSlot) {
  const { weekday, start, end } = presentSlot(slot);
  return `${WEEKDAYS[weekday - 1] ?? ''} ${start}–${end}`;
}

/** One program's week, in order. Refuses slots that overlap each other. */
export function arrangeWeek(slots: Slot[]): StoredSlot[] {
  const week = slots.map(toStored).sort((a, b) => a.start_minute - b.start_minute);
  for (const [index, slot] of week.entries()) {
    // The last one may run from Sunday into the first.
    const next = week[(index + 1) % week.length] ?? slot;
    const nextStart = next.start_minute + (index === week.length - 1 ? WEEK_MINUTES : 0);
    if (slot.start_minute + slot.duration_minutes > nextStart) {
      throw invalid('slots', `${describe(slot)} overlaps ${describe(next)}. Change one of them.`);
    }
  }
  return week;
}
