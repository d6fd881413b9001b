import type { Period } from '../../lib/api/calls/analytics.ts';

export const PERIODS: { period: Period; label: string }[] = [
  { period: '7d', label: '7 days' },
  { period: '30d', label: '30 days' },
  { period: '90d', label: '90 days' },
  { period: '365d', label: 'Year' },
  { period: 'all', label: 'All time' },
];

export const periodOf = ({ searchParams }: URL, offered = PERIODS): Period =>
  offered.find(({ period }) => period === searchParams.get('period'))?.period ?? '30d';

const DAY = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', timeZone: 'UTC' });
const MONTH = new Intl.DateTimeFormat('en-GB', {
  month: 'short',
  year: 'numeric',
  timeZone: 'UTC',
});
const MAX_DAYS_SHOWN = 120;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export const stepOf = (dates: string[]) => (dates.length > MAX_DAYS_SHOWN ? 'month' : 'day');

/** A point for each day, or for each month where days would be too many to read. */
export function pointsOf(dates: string[], series: number[], combine = sum) {
  const format = stepOf(dates) === 'day' ? DAY : MONTH;
  const steps = Map.groupBy(series, (_, index) => format.format(new Date(dates[index] ?? 0)));
  return [...steps].map(([name, values]) => ({ name, value: combine(values) }));
}
