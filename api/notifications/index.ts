import type { Feature } from '../platform/http/route.ts';
import { requestApproval } from './approval.ts';
import { fanOut } from './fan-out.ts';
import { routes } from './routes.ts';
import { sweepNotifications } from './sweep.ts';

export const notifications: Feature = {
  name: 'Notifications',
  routes,
  jobs: [fanOut, requestApproval, sweepNotifications],
};

export { announceBroadcast, announceEpisode } from './announce.ts';
export { getChoices as getNotificationChoices } from './choices.ts';
export { notify, notifyOfDecision, notifyOfHost, notifyOfReport } from './notify.ts';
export type { Notification, NotificationChoices, Unread } from './schemas.ts';
