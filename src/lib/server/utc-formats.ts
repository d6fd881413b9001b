import { timeFormat } from '../format.ts';

export const UTC_FORMATS = { day: timeFormat(false, 'UTC'), clock: timeFormat(true, 'UTC') };
