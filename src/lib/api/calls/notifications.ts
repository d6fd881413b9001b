import type {
  Notification,
  NotificationChoices,
  Unread,
} from '../../../../api/notifications/index.ts';
import { segment, type Client } from '../client.ts';
import type { Page, PageQuery } from '../types.ts';

export type { Notification, NotificationChoices, Unread };

export const notificationsCalls = ({ get, post, delete: remove }: Client) => ({
  list: (query: PageQuery) => get<Page<Notification>>('/notifications', query),
  countUnread: async () => (await get<Unread>('/notifications/unread-count')).unread_count,
  read: (id: string) => post<Notification>(`/notifications/${segment(id)}/read`),
  readAll: () => post('/notifications/mark-all-as-read'),
  remove: (id: string) => remove(`/notifications/${segment(id)}`),
  choices: () => get<NotificationChoices>('/notifications/choices'),
  changeChoices: (changes: Partial<NotificationChoices>) =>
    post<NotificationChoices>('/notifications/choices', changes),
});
