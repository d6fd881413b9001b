import type { Feature } from '../platform/http/route.ts';

export const notifications: Feature = { name: 'Notifications', routes: [] };

export { notify } from './notify.ts';
