const pad = (value: number) => String(value).padStart(2, '0');

/** "4:05", or "1:04:05" from an hour on. */
export function formatClock(totalSeconds: number): string {
  const whole = Math.floor(totalSeconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(whole % 60)}`;
}

/** "45 sec", "12 min" or "1 hr 4 min". */
export function formatDuration(totalSeconds: number): string {
  if (totalSeconds < 59.5) return `${Math.max(1, Math.round(totalSeconds))} sec`;
  const minutes = Math.round(totalSeconds / 60);
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60)} hr${minutes % 60 ? ` ${minutes % 60} min` : ''}`;
}

export function formatBytes(bytes: number): string {
  const units = ['kB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length, Math.max(1, Math.floor(Math.log2(bytes || 1) / 10)));
  const amount = bytes / 1024 ** power;
  return `${Number(amount.toFixed(amount < 100 ? 1 : 0))} ${units[power - 1] ?? ''}`;
}

export const formatCount = (count: number, noun: string, plural = `${noun}s`) =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;

const DATE = { day: 'numeric', month: 'short' } as const;
const CLOCK = { hour: '2-digit', minute: '2-digit', timeZoneName: 'short' } as const;

const TIME_PARTS = {
  day: { ...DATE, year: 'numeric' },
  clock: { ...DATE, ...CLOCK, year: 'numeric' },
  weekday: { ...DATE, ...CLOCK, weekday: 'short' },
} as const;

export type TimePrecision = keyof typeof TIME_PARTS;

/** Make a formatter once, since making one costs far more than using it. */
export const timeFormat = (precision: TimePrecision, timeZone?: string) =>
  new Intl.DateTimeFormat('en-GB', { ...TIME_PARTS[precision], timeZone });
