import { timeFormat } from '../format.ts';

export const UTC_FORMATS = {
  day: timeFormat('day', 'UTC'),
  clock: timeFormat('clock', 'UTC'),
  weekday: timeFormat('weekday', 'UTC'),
};
