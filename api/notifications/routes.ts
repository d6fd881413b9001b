import { pageOf, pageQuery } from '../platform/http/pagination.ts';
import { route } from '../platform/http/route.ts';
import { changeChoices, getChoices } from './choices.ts';
import {
  countUnread,
  deleteNotification,
  listNotifications,
  markAllRead,
  markRead,
} from './inbox.ts';
import { choiceChangesSchema, choicesSchema, notificationSchema, unreadSchema } from './schemas.ts';

export const routes = [
  route({
    method: 'get',
    path: '/notifications',
    summary: 'My notifications, newest first',
    access: 'member',
    query: pageQuery,
    response: pageOf(notificationSchema),
    handle: ({ platform, viewer, query }) => listNotifications(platform, viewer.id, query),
  }),
  route({
    method: 'get',
    path: '/notifications/unread-count',
    summary: 'How many of my notifications are unread',
    access: 'member',
    response: unreadSchema,
    handle: ({ platform, viewer }) => countUnread(platform.db, viewer.id),
  }),
  route({
    method: 'get',
    path: '/notifications/choices',
    summary: 'Which kinds of notification I get',
    access: 'member',
    response: choicesSchema,
    handle: ({ platform, viewer }) => getChoices(platform.db, viewer.id),
  }),
  route({
    method: 'post',
    path: '/notifications/choices',
    summary: 'Switch kinds of notification on or off. A kind that is left out stays as it is',
    access: 'member',
    body: choiceChangesSchema,
    response: choicesSchema,
    handle: ({ platform, viewer, body }) => changeChoices(platform.db, viewer.id, body),
  }),
  route({
    method: 'post',
    path: '/notifications/mark-all-as-read',
    summary: 'Mark all of my notifications as read',
    access: 'member',
    handle: ({ platform, viewer }) => markAllRead(platform.db, viewer.id),
  }),
  route({
    method: 'post',
    path: '/notifications/{id}/read',
    summary: 'Mark one of my notifications as read',
    access: 'member',
    response: notificationSchema,
    handle: ({ platform, viewer, params }) => markRead(platform, viewer.id, params.id),
  }),
  route({
    method: 'delete',
    path: '/notifications/{id}',
    summary: 'Delete one of my notifications',
    access: 'member',
    handle: ({ platform, viewer, params }) => deleteNotification(platform.db, viewer.id, params.id),
  }),
];
