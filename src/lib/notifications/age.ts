const RELATIVE = new Intl.RelativeTimeFormat('en');

/** "5 minutes ago". After a week it gives nothing, since the date then says more. */
export function formatAge(time: string): string | undefined {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  if (minutes < 1) return 'Just now';
  if (hours < 1) return RELATIVE.format(-minutes, 'minute');
  if (days < 1) return RELATIVE.format(-hours, 'hour');
  return days < 7 ? RELATIVE.format(-days, 'day') : undefined;
}
