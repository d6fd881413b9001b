import { route } from '../platform/http/route.ts';
import { stateSchema, subscriptionSchema } from './schemas.ts';
import { getState, subscribe, unsubscribe } from './subscriptions.ts';

export const routes = [
  route({
    method: 'get',
    path: '/push',
    summary: "The site's push key, and this login's subscription",
    access: 'member',
    response: stateSchema,
    handle: ({ platform, viewer }) => getState(platform, viewer),
  }),
  route({
    method: 'post',
    path: '/push',
    summary: 'Push live shows and new episodes to this device, for as long as this login lasts',
    access: 'member',
    body: subscriptionSchema,
    handle: ({ platform, viewer, body }) => subscribe(platform, viewer, body),
  }),
  route({
    method: 'delete',
    path: '/push',
    summary: "End this login's subscription",
    access: 'member',
    handle: ({ platform, viewer }) => unsubscribe(platform.db, viewer),
  }),
];
