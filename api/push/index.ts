import type { Feature } from '../platform/http/route.ts';
import { routes } from './routes.ts';
import { sendPushes } from './sending.ts';

export const push: Feature = { name: 'Push', routes, jobs: [sendPushes] };

export type { PushMessage } from './messages.ts';
export { queuePushes } from './queue.ts';
export type { PushState } from './schemas.ts';
export { listPushDevices } from './subscriptions.ts';
