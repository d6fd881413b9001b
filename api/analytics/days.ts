import { DAY_MS, isoTime } from '../platform/units.ts';

export const dayOf = (epochMs: number) => Math.floor(epochMs / DAY_MS);

export const dateOf = (day: number) => isoTime(day * DAY_MS).slice(0, 10);

/** Both ends belong to it. */
export interface Days {
  first: number;
  last: number;
}

export const daysIn = ({ first, last }: Days) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

export const daysBefore = ({ first, last }: Days): Days => ({
  first: 2 * first - last - 1,
  last: first - 1,
});
