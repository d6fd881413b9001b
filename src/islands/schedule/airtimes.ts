import type { Slot } from '../../lib/api/calls/schedule.ts';

/** Slots with the same hours, which the form edits as one. */
export interface Airtime {
  key: number;
  weekdays: number[];
  start: string;
  end: string;
}

export function toAirtimes(slots: Slot[]): Airtime[] {
  const airtimes: Airtime[] = [];
  for (const { weekday, start, end } of slots) {
    const same = airtimes.find((airtime) => airtime.start === start && airtime.end === end);
    if (same) same.weekdays.push(weekday);
    else airtimes.push({ key: airtimes.length, weekdays: [weekday], start, end });
  }
  return airtimes;
}

export const toSlots = (airtimes: Airtime[]): Slot[] =>
  airtimes.flatMap(({ weekdays, start, end }) =>
    weekdays.map((weekday) => ({ weekday, start, end })),
  );

export const newAirtime = (others: Airtime[]): Airtime => ({
  key: Math.max(-1, ...others.map(({ key }) => key)) + 1,
  weekdays: [],
  start: '20:00',
  end: '21:00',
});

export function describeLength({ start, end }: Airtime): string {
  if (!start || !end) return '';
  if (start === end) return 'A whole day, until the same time the next day.';
  return end < start && end !== '00:00' ? 'Runs past midnight, into the next day.' : '';
}
