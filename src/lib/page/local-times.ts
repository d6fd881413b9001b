import { timeFormat } from '../format.ts';

/** Every guest gets the same HTML, so it has times in UTC; this moves them to the reader's zone. */
export function showLocalTimes() {
  const formats: Partial<Record<string, Intl.DateTimeFormat>> = {};
  for (const time of document.querySelectorAll<HTMLTimeElement>('time[data-local]')) {
    const kind = time.dataset.local ?? '';
    formats[kind] ??= timeFormat(kind === 'clock');
    time.textContent = formats[kind].format(new Date(time.dateTime));
  }
}
