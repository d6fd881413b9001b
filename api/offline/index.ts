import type { Feature } from '../platform/http/route.ts';

export const offline: Feature = { name: 'Offline', routes: [] };
