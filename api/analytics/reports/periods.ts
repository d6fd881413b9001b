import { dayOf, daysBefore, daysIn, type Days } from '../days.ts';
import type { Headline, Period } from '../schemas.ts';

const LENGTHS = { '7d': 7, '30d': 30, '90d': 90, '365d': 365 };

export interface Frame extends Days {
  /** The days to compare with. */
  previous: Days | null;
}

/** All time begins with the first day that has a number, and is at least a week. */
export function frameOf(period: Period, firstDay: number | null = 0): Frame {
  const last = dayOf(Date.now());
  if (period === 'all')
    return { first: Math.min(firstDay ?? last, last - 6), last, previous: null };
  const days = { first: last - LENGTHS[period] + 1, last };
  return { ...days, previous: daysBefore(days) };
}

/** The earliest day that the period's headlines read. */
export const readFrom = (period: Period) => frameOf(period).previous?.first ?? 0;

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export const highest = (values: number[]) => Math.max(0, ...values);

export const toHours = (seconds: number) => Math.round(seconds / 36) / 100;

export function headlineOf<Name extends string>(
  frame: Frame,
  rows: Record<NoInfer<Name> | 'day', number>[],
  name: Name,
  combine = sum,
): Headline {
  const byDay = new Map(rows.map((row) => [row.day, row[name]]));
  const valuesIn = (days: Days) => daysIn(days).map((day) => byDay.get(day) ?? 0);
  const values = valuesIn(frame);
  return {
    total: combine(values),
    previous: frame.previous && combine(valuesIn(frame.previous)),
    series: values.map((value) => combine([value])),
  };
}

export const firstDayOf = (rows: { day: number }[]) =>
  rows.length > 0 ? Math.min(...rows.map(({ day }) => day)) : null;
