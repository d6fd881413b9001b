/** What the bell shows, and what it is called. */
export function badgeOf(unreadCount: number) {
  if (unreadCount === 0) return { text: '', label: 'Notifications' };
  const text = unreadCount > 99 ? '99+' : String(unreadCount);
  return { text, label: `Notifications, ${text} unread` };
}
