import { timeFormat, type TimePrecision } from '../format.ts';

/** Every guest gets the same HTML, so it has times in UTC; this moves them to the reader's zone. */
export function showLocalTimes() {
  const formats: Partial<Record<TimePrecision, Intl.DateTimeFormat>> = {};
  for (const time of document.querySelectorAll<HTMLTimeElement>('time[data-local]')) {
    const [kind, date] = [time.dataset.local as TimePrecision, new Date(time.dateTime)];
    // Making a formatter takes a slow phone long enough to delay a tap.
    if (kind === 'day' && date.getDate() === date.getUTCDate()) continue;
    formats[kind] ??= timeFormat(kind);
    time.textContent = formats[kind].format(date);
  }
}
